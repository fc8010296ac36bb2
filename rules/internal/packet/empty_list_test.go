package packet

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestEmptyList(t *testing.T) {
	ruletest.Run(t, emptyList,
		ruletest.Case{File: file, Text: objective + "completed: «[]»\n" + next + context + "risks: «[]»\n" + token, Says: []string{"completed is empty", "risks is empty"}},
		ruletest.Case{File: file, Text: valid + "notes: []\n"},
		ruletest.Case{File: file, Text: "objective: []\n" + completed + next + context + "risks: none\n" + token},
	)
}
