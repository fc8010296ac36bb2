package secret_test

import (
	"encoding/base64"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/secret"
)

// values fills the slots of the tests below with made-up secrets.
func values() *strings.Replacer {
	return strings.NewReplacer(
		"{random}", random, "{long}", long, "{weak}", "otter"+"river7",
		"{hex}", "5d1c9e7a03b8f642"+"c7e19a4d80b35f26e9a1d74c",
		"{uuid}", "7c1e4b9a-52d3-"+"4f86-a0b7-3e9d61c5f824",
		"{login}", base64.StdEncoding.EncodeToString([]byte("bob:otter"+"river7")),
	)
}

func TestFindsSecretsByTheirPlace(t *testing.T) {
	for kind, texts := range map[string][]string{
		"headers": {
			"Authorization: token «{hex}»", "authorization: ApiKey «{long}»", "Authorization: «{hex}»", "Proxy-Authorization: Basic «{login}»",
			`{"Authorization": "Bot «{long}»"}`, "-H 'Authorization: SSWS «{long}»'", "Authorization: Bearer «{uuid}»", `Authorization: Token token="«{hex}»"`,
			"X-Api-Key: «{uuid}»", "Ocp-Apim-Subscription-Key: «{hex}»", "PRIVATE-TOKEN: «{long}»",
			"Cookie: theme=dark; sessionid=«{hex}»; lang=en", "Set-Cookie: sid=«{long}»; HttpOnly", "curl --cookie 'session=«{hex}»'",
		},
		"URLs": {
			"https://«{long}»@git.internal/a.git", "https://«{hex}»:x-oauth-basic@git.internal/a.git", "amqp://bill:«h3Bn8/" + "KcW5yD1s»@mq.internal/",
			"https://a.internal/v1?key=«{long}»&q=1", "https://a.internal/f?sv=2024&sig=«{long}%3D»", "https://a.internal/f?X-Amz-Signature=«{hex}»",
			"https://«api.telegram.org/bot" + "7301946528:{long}»/getMe", "https://«open.feishu.cn/open-apis/bot/v2/hook/{uuid}»",
			"https://acme.«webhook.office.com/webhookb2/{uuid}@{uuid}/IncomingWebhook/{hex}»",
		},
		"connection strings": {
			"DSN=bill:«{weak}»@tcp(db:3306)/shop", "jdbc:oracle:thin:bill/«{random}»@db:1521:shop", "sqlplus bill/«{weak}»@shop",
			"Server=db;User Id=sa;Password=«{random}»;Encrypt=true", "CREATE USER bill IDENTIFIED BY '«{random}»';",
		},
		"commands": {
			"mysqldump -h db -u bill -p«{weak}» shop", "mysql -p'«{random}»'", "sshpass -p '«{weak}»' ssh -p 2222 host", "redis-cli -h cache -a «{random}»",
			"helm registry login reg.internal -u bill \\\n  -p «{hex}»", "sqlcmd -S db -U sa -P «{weak}»", "ldapsearch -x -w «{weak}»",
			`curl -u "bill:«{weak}»" x`, "curl -s --user bill:«{weak}» x", "curl -ubill:«{random}» x", "curl -u «{long}»: x", "smbclient //fs/a -U bill%«{weak}»",
			"deploy --db-password «{weak}»", "deploy --password=«{weak}»", "deploy --api-key «{hex}»", "deploy --access-token «{hex}»", "deploy --token «{uuid}»",
			"keytool -storepass «{weak}»", "openssl rsa -passin pass:«{random}»", "SSHPASS=«{random}» sshpass -e ssh host",
			"echo '«{random}»' | docker login -u bill --password-stdin",
		},
		"names": {
			"SECRET_KEY_BASE=«{hex}»", "client_secret: «{uuid}»", "//registry.internal/:_authToken=«{uuid}»", `{"auth": "«{long}»"}`,
			"Пароль: «{random}»", "Токен доступа: «{hex}»", "API-Schlüssel: «{hex}»", "Clave de API: «{hex}»", "Clé API : «{long}»",
			"APIキー：«{hex}»", "API 키: «{long}»", "秘钥：«ab-{hex}»", "Wachtwoord: «{random}»",
		},
	} {
		for _, marked := range texts {
			before, rest, _ := strings.Cut(values().Replace(marked), "«")
			value, after, _ := strings.Cut(rest, "»")
			found := secret.Find(before + value + after)
			if len(found) != 1 || found[0].Start != len(before) || found[0].End != len(before+value) || found[0].Kind == "" {
				t.Errorf("%s: %s: found %v", kind, marked, found)
			}
		}
	}
}

func TestLeavesLookAlikesOfThosePlacesAlone(t *testing.T) {
	for _, text := range []string{
		"Authorization: Token $API_TOKEN", "Authorization: Bearer <token>", "Authorization: handled by middleware2024",
		"Cookie: theme={long}", "Cookie: session=<id>",
		"https://{hex}@o1.ingest.sentry.io/2", "http://localhost:5173/@vite/client", "https://cdn.internal:8443/x9Kq2Lm7/lib@2.1", "ssh://git@host/a",
		"https://a.internal/?key=invoice-total", "root:root@tcp(db:3306)/shop", "sqlplus / as sysdba",
		"mysql -u root -p shop2024", "mysql -P3306 -p$DB_PASSWORD", "docker run --name mongo -p 27017:27017 mongo", "mkdir -p build2024",
		"Fix the login page, then run pytest -p xdist2", "cargo test -p login -p core2x", "docker login -u me -p $TOKEN", "git push -u origin fix:release2",
		"docker run -u 1000:1000 app", "the --password flag", "--password-file secrets/db2.txt", "go test --pass-through v2beta1", "sshpass -p <password>",
		"echo $TOKEN | docker login --password-stdin", "echo build2024 | tee log", "lock token: {uuid}", "idempotency key: {uuid}",
		"api_key: 00000000-0000-0000-0000-000000000000", "auth: {hex}", "signature: {long}", "キャッシュキー: {long}",
	} {
		if found := secret.Find(values().Replace(text)); len(found) > 0 {
			t.Errorf("%s: found %v", text, found)
		}
	}
}

func TestSecretsLieInOrderInsideAnyText(t *testing.T) {
	pieces := strings.Split(values().Replace("Authorization:|Cookie: |sid=|curl|mysql| -u| -p| --user|echo |://|@tcp(|sqlplus |token|"+
		"{random}|{hex}|{weak}|:|/|@|=|;|'|\"|\\| |\n|é|密钥| -a| --password-stdin"), "|")
	source := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		var text string
		for range 1 + source.IntN(9) {
			text += pieces[source.IntN(len(pieces))]
		}
		end := 0
		for _, found := range secret.Find(text) {
			if found.Start < end || found.End <= found.Start || found.End > len(text) {
				t.Fatalf("%q: found %v", text, secret.Find(text))
			}
			end = found.End
		}
	}
}

func TestANameDoesNotReachTheNextAssignment(t *testing.T) {
	text := values().Replace("DEPLOY_AUTH_TOKEN=<token>\nSITE_ID={uuid}\n")
	if found := secret.Find(text); len(found) > 0 {
		t.Errorf("found %v in %q", found, text)
	}
}
