package reading

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnusedSuppression(t *testing.T) {
	ruletest.Run(t, unusedSuppression,
		ruletest.Case{Text: "<!-- «handofflint-disable-file» -->\n", Says: []string{"names no rule"}},
		ruletest.Case{Text: "<!-- «handofflint-disable-file input_eror: old» -->\n", Says: []string{`did you mean "input_error"?`}},
		ruletest.Case{Text: "<!-- «handofflint-disable-file input_error: old» -->\n", Says: []string{"locked"}},
		ruletest.Case{Text: "<!-- «handofflint-disable-line stale: old» -->\n", Says: []string{"is no directive"}},
		ruletest.Case{File: "handoff.yaml", Text: "# «handofflint-disable-file»\nnote: \"# handofflint-disable-file\"\n"},
		ruletest.Case{Text: "Write `<!-- handofflint-disable-file -->` like so:\n\n```\n<!-- handofflint-disable-file -->\n```\n"},
		ruletest.Case{Text: "Write ``<!-- handofflint-disable-file -->`` like so.\n"},
		ruletest.Case{Text: "The ` key is broken. <!-- «handofflint-disable-file input_eror: old» -->\n"},
	)
}
