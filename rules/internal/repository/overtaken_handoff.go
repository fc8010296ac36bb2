package repository

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var overtakenHandoff = &engine.Rule{
	Code:     "overtaken_handoff",
	Summary:  "The work has not moved on since the handoff",
	Tags:     []string{tag.Repository, tag.Drift, tag.Expired},
	Severity: engine.Warning,
	Needs:    engine.NeedsRepository,
	Why: `Whoever follows an open handoff whose steps have been done does finished work again. A handoff is overtaken if all of its steps
are proved done, if the first one left looks done in a later commit, or if a newer handoff carries the same work on.
A later step that was done does not count, and neither does a doubt. It is a note
where a newer handoff has taken the file's place, or the file lies in an archive, as a newcomer would not open it.`,
	Example: engine.Example{
		Bad:  sample.Title + "## Next steps\n\n1. Create " + source + ".\n",
		Good: sample.Title + "## Next steps\n\n1. Create src/totals.go.\n",
		Given: engine.Given{
			Files: sourceFile,
			Git:   []string{"add HANDOFF.md", "commit -m handoff", "add src", "commit -m work"},
		},
	},
	Check: func(pass *engine.Pass) {
		currency := pass.Currency()
		if currency.State != handoff.Overtaken || pass.Handoff.Ended() {
			return
		}
		pass.Emit(engine.Diagnostic{
			Node:    overtakenPlace(pass.Handoff, currency),
			Minor:   currency.IsReplaced(),
			Message: "the work has moved on: " + strings.Join(currency.Reasons, "; ") + "; " + overtakenAdvice(currency),
		})
	},
}

// overtakenPlace returns the first step left, or else the first step, or nil.
func overtakenPlace(model *handoff.Handoff, currency *handoff.Currency) *tree.Node {
	if len(model.NextSteps) == 0 {
		return nil
	}
	return model.NextSteps[max(currency.FirstLeft(), 0)].Node
}

func overtakenAdvice(currency *handoff.Currency) string {
	if currency.Successor != "" {
		return "go on from " + currency.Successor
	}
	if currency.Archived {
		return "if its work is still open, move it back"
	}
	return "tick what is done, bring its steps up to date, or close it"
}
