package schema

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestInvalidSchema(t *testing.T) {
	with := func(old, changed string) string { return strings.Replace(sample.Valid, old, changed, 1) }
	ruletest.Run(t, invalidSchema,
		ruletest.Case{File: sample.File, Text: with("in_progress", "«In Progress»"), Says: []string{`did you mean "in_progress"?`}, Fixed: sample.Valid},
		ruletest.Case{File: sample.File, Text: with("in_progress", "«done»"), Fixed: with("in_progress", "done")},
		ruletest.Case{File: sample.File, Text: with("in_progress", "«complete?»"), Fixed: with("in_progress", "complete?")},
		ruletest.Case{File: sample.File, Text: with("version: 1", "version: «1.0»"), Says: []string{"the integer 1"}},
		ruletest.Case{File: sample.File, Text: with("blockers: []", "blockers: [«{description: No quota, who: Ops}»]"), Says: []string{`unknown key "who"`}},
		ruletest.Case{File: sample.File, Text: with("[unit run]", "[unit run, «unit run»]"), Says: []string{"cited twice"}},
		ruletest.Case{File: "handoff.json", Text: "«[]»", Says: []string{"must be an object"}},
		ruletest.Case{Text: "---\nproducer: Planner\nnext_agent: «reviewer»\nreason: Go on\nevidence_present: «true»\nstatus:\n---\n", Says: []string{"needs a status"}},
		ruletest.Case{File: "7.json", Text: `{"id": «"8"», "subject": "Ship", "description": "", "status": "pending", "blocks": [«9»], "blockedBy": [], "owner": «null»}`},
	)
}
