package schema

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestMissingText(t *testing.T) {
	owner := func(value string) ruletest.Case {
		return ruletest.Case{File: sample.File, Text: strings.Replace(sample.Valid, "Billing team", value, 1)}
	}
	ruletest.Run(t, missingText,
		owner(`«" N/A "»`), owner(`«"a\tb"»`), owner(`«"\u200d"»`), owner("«[Ops]»"),
		owner("1234"), owner(`"\U0001F469\u200d\U0001F4BB team"`), owner(`"می\u200cخواهم"`),
		ruletest.Case{File: "packet.yaml", Text: "resume_token: abcdefgh\nobjective: \"two\\nlines\"\nnext_action: «none»\nrisks: [none, «tbd»]\n"},
	)
}
