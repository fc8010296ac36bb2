package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestVagueNextStep(t *testing.T) {
	ruletest.Run(t, vagueNextStep, markdown(
		"«Next: pick up where I left off»\n", "## Next\n\n«- Keep going»\n- Fix the remaining issues\n",
		"«下一步：继续剩余工作»\n", "«次のステップ：作業を続ける»\n", "«다음 단계: 계속 진행»\n", "«Próximos pasos: continuar con el trabajo»\n",
		"«Próximos passos: continuar o trabalho»\n", "«Nächste Schritte: einfach weitermachen»\n", "«Prochaine étape : continuer le travail»\n",
		"Next: continue the ledger migration\n", "Next: fix #12\n", "## Next\n\n- Keep going\n- Replay the export\n", "## Next\n\n- Continue\n  - with the ledger\n",
	)...)
}

func TestVagueNextStepInTasks(t *testing.T) {
	var cases []ruletest.Case
	for _, c := range [][2]string{
		{`«"Continue the work"»`, ""}, {`«"Fix stuff"»`, "Do the rest."}, {`«"Fix stuff"»`, "TBD"}, {`«"Fix stuff"»`, "N/A"},
		{`"Fix stuff"`, "The export drops refunds."}, {`"Export refunds"`, ""},
	} {
		cases = append(cases, ruletest.Case{File: "1.json", Text: `{"id": "1", "subject": ` + c[0] + `, "description": "` + c[1] + `", "status": "pending", "blocks": [], "blockedBy": []}`})
	}
	ruletest.Run(t, vagueNextStep, cases...)
}

func TestVagueNextStepInPackets(t *testing.T) {
	var cases []ruletest.Case
	for _, next := range []string{
		"«Nothing to do»", "«No next action»", "«None - work is complete»", "«No further action is required.»", "«N/A (merged on Monday)»", "«All tasks are completed»", "«なし»",
		"None", "No issues so far; deploy the API", "No action needed on the ledger; deploy the API", "There is no test for refunds, so write one", "None of the tests pass; mend the fixture",
	} {
		cases = append(cases, ruletest.Case{File: "handoff.yaml", Text: "resume_token: exporter-02\nnext_action: " + next + "\n"})
	}
	ruletest.Run(t, vagueNextStep, cases...)
}
