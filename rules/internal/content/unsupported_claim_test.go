package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnsupportedClaim(t *testing.T) {
	ruletest.Run(t, unsupportedClaim, markdown(
		"«Tests: passing»\n", "«1. The build is green.»\n", "«测试全部通过»\n", "«テストは成功»\n", "«테스트 통과»\n", "«Las pruebas pasan.»\n",
		"«Os testes passam.»\n", "«Alle Tests bestanden.»\n", "«Les tests passent.»\n",
		"Tests: not run, no database here\n", "Tests pass at 1a2b3c4.\n", "Tests pass:\n\n```\nmake test\n```\n", "Tests pass.\n\n```\nok\n```\n",
		"Next: make the tests pass\n", "## Done when\n\n- Tests pass\n", "The tests do not pass.\n",
	)...)
}
