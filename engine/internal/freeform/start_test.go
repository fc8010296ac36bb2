package freeform

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// wording is a small handoff in one language. The reader is not fitted on these texts.
type wording struct {
	nextSteps, nextStep, done, account string
	steps                              []string
}

var wordings = map[string]wording{
	"English":    {"Next steps", "Next step", "Done", "The old map is gone.", []string{"Draw the bus stops on the map", "Timetable for night lines", "Ask the depot"}},
	"Chinese":    {"下一步", "下一步", "已完成", "旧地图已删除。", []string{"在地图上标出公交站", "夜班线路时刻表", "询问车队"}},
	"Japanese":   {"次のステップ", "次のステップ", "完了", "古い地図を削除した。", []string{"地図にバス停を描く", "深夜便の時刻表", "車庫に問い合わせる"}},
	"Korean":     {"다음 단계", "다음 단계", "완료", "옛 지도를 지웠다.", []string{"지도에 정류장 그리기", "심야 노선 시간표", "차고지에 문의"}},
	"Spanish":    {"Próximos pasos", "Próximo paso", "Hecho", "El mapa viejo ya no existe.", []string{"Dibujar las paradas en el mapa", "Horario nocturno", "Preguntar a la cochera"}},
	"Portuguese": {"Próximos passos", "Próximo passo", "Feito", "O mapa antigo saiu.", []string{"Desenhar as paradas no mapa", "Horário noturno", "Perguntar à garagem"}},
	"German":     {"Nächste Schritte", "Nächster Schritt", "Erledigt", "Die alte Karte ist weg.", []string{"Haltestellen in die Karte zeichnen", "Nachtfahrplan", "Im Depot fragen"}},
	"Russian":    {"Следующие шаги", "Следующий шаг", "Сделано", "Старая карта удалена.", []string{"Нанести остановки на карту", "Ночное расписание", "Спросить в депо"}},
	"Italian":    {"Prossimi passi", "Prossimo passo", "Fatto", "La vecchia mappa è sparita.", []string{"Disegnare le fermate sulla mappa", "Orario notturno", "Chiedere al deposito"}},
	"Dutch":      {"Volgende stappen", "Volgende stap", "Gedaan", "De oude kaart is weg.", []string{"Haltes op de kaart tekenen", "Nachtrooster", "De remise vragen"}},
	"French":     {"Prochaines étapes", "Prochaine étape", "Fait", "La vieille carte a disparu.", []string{"Dessiner les arrêts sur la carte", "Horaires de nuit", "Demander au dépôt"}},
}

const rivalLists = "## Highest priority\n\n1. Mend the ticket gate\n\n## Next steps\n\n1. Paint the shelters\n\n## First thing to do\n\n1. Import the fares\n"

func listOf(marker string, entries []string) (list string) {
	for i, entry := range entries {
		list += strings.Replace(marker, "N", fmt.Sprint(i+1), 1) + entry + "\n"
	}
	return list
}

func wantSure(t *testing.T, h *handoff.Handoff, steps ...string) {
	t.Helper()
	if got := texts(h.NextSteps); h.Unsure || !slices.Equal(got, steps) {
		t.Errorf("unsure is %t of %q, want to be sure of %q", h.Unsure, got, steps)
	}
}

func TestAPlainListIsSureInEveryLanguage(t *testing.T) {
	for language, w := range wordings {
		for _, marker := range []string{"N. ", "- ", "- [ ] "} {
			// Each entry leads once, as some are orders and some only names.
			for first := range w.steps {
				t.Run(fmt.Sprint(language, "/", marker, first), func(t *testing.T) {
					list := "## " + w.nextSteps + "\n\n" + listOf(marker, w.steps[first:])
					wantSure(t, read(list), w.steps[first:]...)
					wantSure(t, read("# Handoff\n\n## "+w.done+"\n\n"+strings.Repeat("- "+w.account+"\n", 12)+"\n"+list), w.steps[first:]...)
				})
			}
		}
	}
}

func TestOneLineSettlesTheStartInEveryLanguage(t *testing.T) {
	if !read("# Handoff\n\n" + rivalLists).Unsure {
		t.Fatal("the rival lists leave nothing to settle")
	}
	for language, w := range wordings {
		for _, head := range []string{"# Handoff\n\nK: V\n\n", "K: V\n\n", "# Handoff\n\nOwner: Ops\n**K:** V\n\n", "# Handoff\n\n> K: V\n\n", "# Handoff\n\n- K: V\n\n",
			"# Handoff\n\n| | |\n|---|---|\n| Owner | Ops |\n| K | V |\n\n", "---\nK: V\n---\n# Handoff\n\n"} {
			for _, label := range []string{w.nextStep, strings.ReplaceAll(strings.ToLower(w.nextStep), " ", "_")} {
				t.Run(language+"/"+head, func(t *testing.T) {
					wantSure(t, read(strings.NewReplacer("K", label, "V", w.steps[0]).Replace(head)+rivalLists), w.steps[0])
				})
			}
		}
	}
}

func TestALineThatNamesNoStepSettlesNothing(t *testing.T) {
	for _, line := range []string{"Next step: TBD", "Next step: none", "Next release: in May", "<!-- Next step: Ask the depot -->"} {
		if h := read("# Handoff\n\n" + line + "\n\n" + rivalLists); !h.Unsure {
			t.Errorf("%q settles on %q", line, texts(h.NextSteps))
		}
	}
}

func TestATeamsOwnWords(t *testing.T) {
	swedish, err := (*prose.Languages)(nil).With("[label.next_step]\nnästa steg\n[label.settling]\nnästa steg\n[label.blockers]\nhinder\n")
	if err != nil {
		t.Fatal(err)
	}
	steps := []string{"Rita hållplatserna", "Fråga depån"}
	for name, vocabulary := range map[string]*Vocabulary{
		"vocabulary": NewVocabulary(map[string][]string{"next_step": {"Nästa steg"}, "blockers": {"Hinder"}}, nil),
		"languages":  NewVocabulary(nil, swedish),
	} {
		t.Run(name, func(t *testing.T) {
			read := func(text string) *handoff.Handoff {
				return Map(tree.Parse("a.md", []byte("# Karta\n\n"+text)), vocabulary)
			}
			wantSure(t, read("## Nästa steg\n\n"+listOf("N. ", steps)), steps...)
			wantSure(t, read("## Nästa steg\n\n"+listOf("- ", steps)), steps...)
			wantSure(t, read("Nästa steg: "+steps[0]+"\n\n## Läge\n\nKartan ritas.\n"), steps[0])
			if h := read("## Hinder\n\n- Depån svarar inte\n"); h.Status != handoff.Blocked {
				t.Errorf("the status is %q", h.Status)
			}
		})
	}
	if h := read("# Karta\n\n## Nästa steg\n\n" + listOf("- ", steps)); h.NextStepsNode != nil {
		t.Error("the label is known without being taught")
	}
}

// ticksOf has "x" for each finished entry of a list, and "-" for each open one.
func ticksOf(list []handoff.ListedStep) (ticks []string) {
	for _, step := range list {
		ticks = append(ticks, map[bool]string{true: "x", false: "-"}[step.Done])
	}
	return ticks
}

func TestBoxesAsPeopleTypeThem(t *testing.T) {
	for name, list := range map[string]string{
		"items":      "- [x] Draw the stops\n- [ ] Ask the depot\n",
		"numbers":    "1. [X] Draw the stops\n2. Ask the depot\n",
		"paragraphs": "[x] Draw the stops\n\n[ ] Ask the depot\n",
		"headings":   "### [x] Draw the stops\n\nAll forty.\n\n### [ ] Ask the depot\n\nBy phone.\n",
		"labels":     "### Step 1: [x] Draw the stops\n\nAll forty.\n\n### Step 2: [ ] Ask the depot\n\nBy phone.\n",
		"cells":      "| # | Task |\n|---|---|\n| 1 | [x] Draw the stops |\n| 2 | [ ] Ask the depot |\n",
		"a column":   "| Done | Task |\n|---|---|\n| [x] | Draw the stops |\n| [ ] | Ask the depot |\n",
		"emoji":      "- ✅ Draw the stops\n- ⬜ Ask the depot\n",
		"struck out": "1. ~~Draw the stops~~\n2. Ask the depot\n",
	} {
		h := read("# Handoff\n\n## Next steps\n\n" + list)
		if len(h.NextSteps) != 1 || !strings.HasSuffix(h.NextSteps[0].Text, "Ask the depot") || h.Unsure {
			t.Errorf("%s: unsure is %t of %q", name, h.Unsure, texts(h.NextSteps))
		}
		if diff := cmp.Diff([]string{"x", "-"}, ticksOf(h.StepList)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAListThatIsAllTickedLeavesNoStep(t *testing.T) {
	for _, marker := range []string{"- [x] ", "N. [x] ", "\n[x] ", "- ✅ "} {
		h := read("# Handoff\n\n## Next steps\n\n" + listOf(marker, wordings["English"].steps) + "\n## Notes\n\n- Keep the map small\n")
		if len(h.NextSteps) > 0 || h.DoubtfulStep.Stated() || h.Unsure || !h.Finished.Stated() {
			t.Errorf("%q: the steps are %q, the doubt %q, and the end %q", marker, texts(h.NextSteps), h.DoubtfulStep.Text, h.Finished.Text)
		}
		if diff := cmp.Diff([]string{"x", "x", "x"}, ticksOf(h.StepList)); diff != "" {
			t.Errorf("%q: %s", marker, diff)
		}
	}
	h := read("# Handoff\n\n## Next steps\n\n- [x] Draw the stops\n\n## Remaining work\n\n- Ask the depot\n")
	if !slices.Equal(texts(h.NextSteps), []string{"Ask the depot"}) || h.Finished.Stated() {
		t.Errorf("beside an open list, the steps are %q, and the end %q", texts(h.NextSteps), h.Finished.Text)
	}
}

func TestAHeadingThatIsDoneIsPassedOver(t *testing.T) {
	for _, first := range []string{
		"1. [x] Paint the shelters", "1. ✅ Paint the shelters", "✅ 1. Paint the shelters", "Step 1: ✅ Paint the shelters", "Step 1: [x] Paint the shelters",
		"1. Paint the shelters\n\n**Status:** Done",
	} {
		h := read("## Next steps\n\n### " + first + "\n\nUse green.\n\n### 2. Import the fares\n\nThey are in the depot's sheet.\n")
		if got := texts(h.NextSteps); !slices.Equal(got, []string{"2. Import the fares"}) || h.StepNumbers()[0] != 2 {
			t.Errorf("after %q the steps are %q, numbered %v", first, got, h.StepNumbers())
		}
	}
}

func TestAColonInAnEntryOfYAMLLosesNoStep(t *testing.T) {
	steps := []string{"Draw the stops (done when: stops.svg exists)", "Ask the depot", "Deploy: use the blue cluster"}
	for first := range steps {
		text := "goal: A new bus map\nnext_steps:\n" + listOf("  - ", slices.Concat(steps[first:], steps[:first]))
		wantSure(t, Map(tree.Parse("handoff.yaml", []byte(text)), nil), slices.Concat(steps[first:], steps[:first])...)
	}
}

func TestAStepThatSaysWhereItWasDoneIsPassedOver(t *testing.T) {
	for _, mark := range []string{"(done in 4f2a9c1)", "(merged in #13)", "— done in PR #13", "(done in commit `4f2a9c1`)"} {
		wantSure(t, read("## Next steps\n\n1. Paint the shelters "+mark+"\n2. Import the fares\n"), "Import the fares")
	}
	const open = "Paint the shelters (see the sketch in #13)"
	wantSure(t, read("## Next steps\n\n1. "+open+"\n"), open)
}

func TestAStepThatIsOneSentenceOfAnItemKeepsItsNumber(t *testing.T) {
	h := read("# Handoff\n\n- Added the map.\n- Fixed the stops.\n- The shelters are dry. The next step is to import the fares.\n")
	if got := texts(h.NextSteps); !slices.Equal(got, []string{"The next step is to import the fares."}) || h.StepNumbers()[0] != 3 {
		t.Errorf("the steps are %q, numbered %v", got, h.StepNumbers())
	}
}
