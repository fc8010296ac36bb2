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
	Why: `Whoever follows an open handoff whose steps have been done does finished work again. The evidence comes from git: a later commit
that echoes a step, a file that a step asks for, a newer handoff on the same work, or a great deal of work since. It is a note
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
			Minor:   isReplaced(currency),
			Message: "the work has moved on: " + strings.Join(currency.Reasons, "; ") + "; " + overtakenAdvice(currency),
		})
	},
}

// overtakenPlace returns the first step that looks done, or else the first step, or nil.
func overtakenPlace(model *handoff.Handoff, currency *handoff.Currency) *tree.Node {
	for i, commit := range currency.DoneIn {
		if commit.ID != "" {
			return model.NextSteps[i].Node
		}
	}
	if len(model.NextSteps) == 0 {
		return nil
	}
	return model.NextSteps[0].Node
}

func overtakenAdvice(currency *handoff.Currency) string {
	if currency.Successor != "" {
		return "go on from " + currency.Successor
	}
	if currency.Archived {
		return "if its work is still open, move it back"
	}
	return "bring its steps up to date, or close it"
}
