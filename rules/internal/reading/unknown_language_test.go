package reading

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnknownLanguage(t *testing.T) {
	const swedish = "Kassan räknar mynten, men sedlarna måste fortfarande räknas för hand.\n"
	var cases []ruletest.Case
	for _, text := range []string{
		"¶# Handoff\n\n## Läge\n\n" + swedish,
		"¶Kasa bozuk paraları sayıyor, kâğıt paraları yarın ekleyeceğiz.\n",
		"¶Το ταμείο μετράει κέρματα.\n",
		"¶Каса рахує монети, купюри ще потрібно рахувати вручну, звіт відсутній.\n",
		"¶ระบบนับเหรียญได้แล้ว ยังต้องเพิ่มการนับธนบัตร\n",
		"¶Mesin kasir sudah bisa menghitung uang logam dengan benar sejak kemarin.\n\n" +
			"Uang kertas masih harus dihitung secara manual oleh petugas toko.\n\nBesok kita akan menambahkan laporan harian untuk pemilik toko.\n",

		"## Goal\n\n" + swedish + "\n## Blockers\n\n" + swedish,
		"", "Parser refactor.\n", "WIP till counter\n", "Café menu: naïve cache, résumé upload and the rest.\n",
		"Ping Łukasz, Søren, Zoë.\n", "Tune α, β, γ.\n", "Strings: `hyvää päivää`, `näkemiin ystävä`.\n",
		"Till counter.\n\n```\n" + swedish + "```\n",
		"redis, kafka, nginx, postgres, vault, consul, nomad, envoy, grafana, loki, tempo, mimir, argo, helm, flux, istio, " +
			"cilium, etcd, minio, ceph, harbor, trivy, falco, keda, velero, dex\n",
		"Парсер переписан, тесты зелёные.\n", "Zählwerk geprüft, Münzen zählen läuft, die Scheine fehlen noch.\n",
		"La caisse gère déjà les pièces, mais pas les billets.\n", "De kassa telt munten, maar nog geen biljetten.\n",
		"La cassa conta già le monete, però non le banconote.\n", "レジは硬貨を数えます。\n", "계산대는 동전을 셉니다.\n",
	} {
		cases = append(cases, ruletest.Case{Text: text})
	}
	ruletest.Run(t, unknownLanguage, cases...)
}
