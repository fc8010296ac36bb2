package records

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/report"
)

func openBlockers(record *handoff.Handoff) []handoff.Blocker {
	return slices.DeleteFunc(slices.Clone(record.Blockers), func(blocker handoff.Blocker) bool { return blocker.Tentative })
}

// resolveBlockers returns the edits that mark a record's open blockers as resolved. It refuses unless the user said that they are.
func (k Keeper) resolveBlockers(document *engine.Document, resolved bool) ([]tree.Edit, error) {
	open := openBlockers(document.Handoff)
	if len(open) == 0 {
		return nil, nil
	}
	if !resolved {
		return nil, refuseBlocked(document, open, "If that is resolved, add --resolved, which marks it so and keeps its text.")
	}
	var marks []tree.Edit
	for _, blocker := range open {
		// With a mark, "blocked: true" would no longer be a flag to the tool that wrote it.
		if blocker.Node.Kind != tree.Bool {
			marks = append(marks, insertAt(blocker.Node.TextRange.Start, "(resolved) "))
		}
	}
	marked, err := k.Linter.LoadBytes(document.Path, document.File.Apply(marks...))
	if err != nil {
		return nil, err
	}
	if marked.Handoff == nil || len(openBlockers(marked.Handoff)) > 0 {
		return nil, refuseBlocked(document, open, "It is written in a way that --resolved cannot mark; take it out by hand.")
	}
	return marks, nil
}

func refuseBlocked(document *engine.Document, open []handoff.Blocker, advice string) error {
	var list strings.Builder
	for _, blocker := range open {
		list.WriteString("  " + report.Plain(prose.Quote(blocker.Text)) + "\n")
	}
	return Refuse("%s stays active, as it lists %s:\n%s%s", document.Path, prose.Count(len(open), "open blocker"), list.String(), advice)
}
