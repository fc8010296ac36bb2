package hold

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var unknownCurrency = &engine.Rule{
	Code:     "unknown_currency",
	Summary:  "The history shows that the first step is still to do",
	Tags:     []string{tag.Repository, tag.Drift, tag.Hold},
	Severity: engine.Warning,
	Needs:    engine.NeedsResume,
	Why: `Later commits may have done the first step without saying so, or git cannot show them: it fails, the clone is too shallow,
or there are more than are read. That is no fault of the writer, but the receiver must look before they start.
A step with a condition, such as "done when: ` + "`PATH`" + ` exists", leaves no such doubt.`,
	Example: engine.Example{
		Bad:  goal + "## Next steps\n\n1. Round the totals.\n",
		Good: goal + "## Next steps\n\n1. Round the totals (done when: `src/round.go` exists).\n",
		Given: engine.Given{
			Files: []engine.File{
				{Name: "src/export.go", Text: "package export\n"}, {Name: "src/queue.go", Text: "package queue\n"},
				{Name: "src/tax.go", Text: "package tax\n"}, {Name: "src/sum.go", Text: "package sum\n"},
			},
			Git: []string{"add HANDOFF.md", "commit -m handoff", "add src/export.go src/queue.go", "commit -m wip", "add src", "commit -m more"},
		},
	},
	Check: func(pass *engine.Pass) {
		if currency := pass.Currency(); currency != nil && currency.Doubt != handoff.NoDoubt && !pass.Handoff.Ended() {
			pass.Report(pass.Handoff.NextStepsNode, "it is not known where the work stands: %s", strings.Join(currency.Reasons, "; "))
		}
	},
}
