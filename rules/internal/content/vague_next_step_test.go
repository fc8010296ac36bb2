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
