package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestAmbiguousNextStep(t *testing.T) {
	ruletest.Run(t, ambiguousNextStep,
		ruletest.Case{
			Text: sample.Title + "## Highest priority\n\n«1. Round the totals.»\n\n## Next steps\n\n1. Write the queue consumer.\n\n## First thing to do\n\n1. Import the tax rates.\n",
			Says: []string{`line 5 under "Highest priority"`, `line 9 under "Next steps"`, `line 13 under "First thing to do"`, `"Next step: …" above the first section`},
		},
		ruletest.Case{Text: sample.State + sample.Next},
		ruletest.Case{Text: sample.State},
		ruletest.Case{Text: "---\nnext_step: Round the totals.\n---\n" + sample.Title + rivalLists},
		ruletest.Case{Text: sample.Title + "Status: cancelled\n\n" + rivalLists},
	)
}

func TestAmbiguousNextStepIsANoteUnlessStrict(t *testing.T) {
	for strict, want := range map[bool]engine.Severity{false: engine.Note, true: engine.Warning} {
		findings := ruletest.Findings(t, []*engine.Rule{ambiguousNextStep}, ambiguousNextStep, ruletest.Case{Text: sample.Title + rivalLists, Strict: strict})
		if len(findings) != 1 || findings[0].Severity != want {
			t.Errorf("where strict is %t: %+v", strict, findings)
		}
	}
}
