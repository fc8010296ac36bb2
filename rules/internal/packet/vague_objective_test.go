package packet

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestVagueObjective(t *testing.T) {
	var cases []ruletest.Case
	for _, text := range []string{
		"«Continue»", "«Fix stuff»", "«Make it work.»", "«Pick up where we left off»", "«Improve things»",
		"Fix the login bug", "Finish issue 214", "Ship v2", "請求書の出力をキューに移す", "TBD", `""`,
	} {
		cases = append(cases, ruletest.Case{File: file, Text: "objective: " + text + "\n" + completed + next + context + risks + token})
	}
	ruletest.Run(t, vagueObjective, cases...)
}
