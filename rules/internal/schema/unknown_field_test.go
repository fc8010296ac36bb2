package schema

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnknownField(t *testing.T) {
	ruletest.Run(t, unknownField,
		ruletest.Case{File: "handoff.json", Text: `{«"onwer"»: "Ops", «"priority"»: 1}`, Says: []string{`did you mean "owner"?`, `"priority"; remove it`}},
	)
}
