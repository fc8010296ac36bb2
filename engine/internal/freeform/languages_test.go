package freeform

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// Each language names: objective, owner, next step, blockers, criteria, evidence, status; then complete, blocked and none.
var languages = map[string][10]string{
	"English":    {"Goal", "Owner", "Next steps", "Blockers", "Acceptance criteria", "Verification", "Status", "Complete", "Blocked", "None"},
	"Chinese":    {"目标", "负责人", "下一步", "阻塞项", "验收标准", "验证结果", "状态", "已完成", "阻塞", "无"},
	"Japanese":   {"目的", "担当者", "次のステップ", "ブロッカー", "完了条件", "検証結果", "ステータス", "完了", "ブロック中", "なし"},
	"Korean":     {"목표", "담당자", "다음 단계", "블로커", "완료 조건", "검증 결과", "상태", "완료", "차단됨", "없음"},
	"Spanish":    {"Objetivo", "Responsable", "Próximos pasos", "Bloqueos", "Criterios de aceptación", "Evidencia", "Estado", "Completado", "Bloqueado", "Ninguno"},
	"Portuguese": {"Objetivo", "Responsável", "Próximos passos", "Bloqueios", "Critérios de aceite", "Evidências", "Situação", "Concluído", "Bloqueado", "Nenhum"},
	"German":     {"Ziel", "Verantwortlich", "Nächste Schritte", "Blocker", "Abnahmekriterien", "Nachweise", "Stand", "Abgeschlossen", "Blockiert", "Keine"},
	"Russian":    {"Цель", "Ответственный", "Следующие шаги", "Блокеры", "Критерии приёмки", "Проверка", "Статус", "Завершён", "Заблокировано", "Нет"},
	"Italian":    {"Obiettivo", "Responsabile", "Prossimi passi", "Blocchi", "Criteri di accettazione", "Verifiche", "Stato", "Completato", "Bloccato", "Nessuno"},
	"Dutch":      {"Doel", "Eigenaar", "Volgende stappen", "Blokkades", "Acceptatiecriteria", "Verificatie", "Status", "Afgerond", "Geblokkeerd", "Geen"},
	"French":     {"Objectif", "Responsable", "Prochaines étapes", "Blocages", "Critères d'acceptation", "Preuves", "Statut", "Terminé", "Bloqué", "Aucun"},
}

type form struct{ file, head, entry, tail string }

// forms holds every way of introducing a concept. K stands for the label, and V for the value.
var forms = map[string]form{
	"heading":          {"a.md", "# Handoff\n", "## K\n\nV\n", ""},
	"deep heading":     {"a.md", "", "#### 3. 🚀 K\n- V\n", ""},
	"setext":           {"a.md", "", "K\n---\n\nV\n\n", ""},
	"value in heading": {"a.md", "# Handoff\n", "## K: V\n", ""},
	"colon inside":     {"a.md", "", "**K:** V\n", ""},
	"colon outside":    {"a.md", "", "- **K**: V\n", ""},
	"bold line":        {"a.md", "", "**K**\n\nV\n\n", ""},
	"key line":         {"a.md", "", "K: V\n", ""},
	"wide colon":       {"a.md", "", "K：V\n", ""},
	"key over list":    {"a.md", "", "K:\n- V\n\n", ""},
	"quote":            {"a.md", "", "> K: V\n", ""},
	"table":            {"a.md", "| | |\n|---|---|\n", "| **K** | V |\n", ""},
	"frontmatter":      {"a.md", "---\n", "\"K\": V\n", "---\n"},
	"no-break spaces":  {"a.md", "", "##\u00A0K\n-\u00A0V\n", ""},
	"title above":      {"a.md", "Notes for Monday\n\n", "## K\nV\n", ""},
	"YAML":             {"a.yaml", "", "K:\n  - V\n", ""},
	"YAML documents":   {"a.yaml", "", "---\nK: V\n", ""},
	"JSON":             {"a.json", "{", `"K": "V",`, `"v": 1}`},
}

func (f form) read(t *testing.T, pairs ...string) *handoff.Handoff {
	t.Helper()
	text := f.head
	for pair := range slices.Chunk(pairs, 2) {
		text += strings.NewReplacer("K", pair[0], "V", pair[1]).Replace(f.entry)
	}
	file := tree.Parse(f.file, []byte(text+f.tail))
	if file.Fault != nil {
		t.Fatalf("%v in:\n%s", file.Fault, text)
	}
	return Map(file, nil)
}

func TestEveryConceptInEveryLanguageAndForm(t *testing.T) {
	for language, words := range languages {
		for name, form := range forms {
			for style, spell := range map[string]func(string) string{"as written": strings.Clone, "capitals": strings.ToUpper} {
				t.Run(language+"/"+name+"/"+style, func(t *testing.T) {
					h := form.read(t, spell(words[0]), "ship alpha", spell(words[1]), "team beta", spell(words[2]), "run gamma",
						spell(words[3]), "lacks delta", spell(words[4]), "holds epsilon", spell(words[5]), "saw zeta", spell(words[6]), words[7])
					if len(h.NextSteps) != 1 || len(h.Blockers) != 1 || len(h.Criteria) != 1 || len(h.Evidence) != 1 {
						t.Fatalf("%d steps, %d blockers, %d criteria, %d evidence", len(h.NextSteps), len(h.Blockers), len(h.Criteria), len(h.Evidence))
					}
					got := []string{h.Objective.Text, h.Owner.Text, h.NextSteps[0].Text, h.Blockers[0].Text, h.Criteria[0].Text, h.Evidence[0].Text, string(h.Status)}
					if diff := cmp.Diff([]string{"ship alpha", "team beta", "run gamma", "lacks delta", "holds epsilon", "saw zeta", "complete"}, got); diff != "" || h.Blockers[0].Tentative {
						t.Error(diff)
					}
					h = form.read(t, spell(words[6]), words[8], spell(words[3]), words[9], spell(words[2]), words[9])
					if h.Status != handoff.Blocked || len(h.Blockers)+len(h.NextSteps) > 0 || h.BlockersNode == nil {
						t.Errorf("status %q, blockers %v, steps %v", h.Status, h.Blockers, h.NextSteps)
					}
				})
			}
		}
	}
}

func TestKeysInAnyCaseStyleAndTags(t *testing.T) {
	for _, key := range []string{"next_action", "nextActions", "NextSteps", "NEXT-STEPS", "remaining_work", "todo"} {
		for _, f := range []form{forms["JSON"], {"a.md", "", "<K>\nV\n</K>\n", ""}, {"a.md", "", "<K>V</K>\n", ""}} {
			if steps := f.read(t, key, "run gamma").NextSteps; len(steps) != 1 || steps[0].Text != "run gamma" {
				t.Errorf("%s as %q gives %v", key, f.entry, steps)
			}
		}
	}
}

func TestCompleteMeansTheWholeTask(t *testing.T) {
	for status, want := range map[string]handoff.Status{
		"✅ DONE": handoff.Complete, "All work complete, 185 tests": handoff.Complete, "Phase 2 complete": "", "v0.10 complete": "", "Completed the parser": "", "Complete and verified": handoff.Complete,
		"Complete, but not deployed": "", "Mostly complete": handoff.InProgress, "Not done": handoff.InProgress, "未完成": handoff.InProgress,
		"Blocked on the quota": handoff.Blocked, "Ready for review": handoff.Ready,
	} {
		if got := forms["key line"].read(t, "Status", status).Status; got != want {
			t.Errorf("%q gives %q, want %q", status, got, want)
		}
	}
	part := Map(tree.Parse("a.md", []byte("# Handoff\n\n## Importer\n\nStatus: complete\n")), nil)
	if part.Status != "" {
		t.Errorf("a part's status gives %q", part.Status)
	}
}

func TestBlockersAndRunningTasks(t *testing.T) {
	for text, want := range map[string][2]int{
		"## Blockers\n- The certificate is not resolved\n- To be resolved by Ops\n- The key expired → fixed by rotating\n": {2, 0},
		"Status: blocked\n\nThe deploy needs a token.\n":                                                                   {1, 0},
		"Status: blocked\nReason: the vendor has no quota\n":                                                               {1, 0},
		"## Tasks\n- Retry (in progress)\n- Logs (done)\n\n| Task | Status |\n|---|---|\n| Queue | In progress |\n":        {0, 2},
		"Status: in progress\n\n## Roadmap\n- Search (in progress)\n":                                                      {0, 0},
	} {
		if h := Map(tree.Parse("a.md", []byte(text)), nil); [2]int{len(h.Blockers), len(h.Running)} != want {
			t.Errorf("%q has the blockers %v, and running %v", text, h.Blockers, h.Running)
		}
	}
	if h := Map(tree.Parse("a.md", []byte("All work is complete.\n## Blockers\n- The key is missing\n")), nil); h.Status != handoff.Complete {
		t.Errorf("the status is %q", h.Status)
	}
}

func TestTheObjectiveIsNoOtherField(t *testing.T) {
	text := "---\ncontext: phase\n---\n# Handoff\n## Summary\n**Date**: 2026-03-10\n**Duration**: an hour\n**Focus**: a faster export\n"
	if got := Map(tree.Parse("a.md", []byte(text)), nil).Objective.Text; got != "a faster export" {
		t.Errorf("the objective is %q", got)
	}
}
