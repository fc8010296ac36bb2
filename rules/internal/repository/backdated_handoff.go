package repository

import (
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var firstDate = prose.Named("date.first")

var backdatedHandoff = &engine.Rule{
	Code:     "backdated_handoff",
	Summary:  "A handoff is not dated before the commit that it states",
	Severity: engine.Warning,
	Tags:     []string{tag.Repository},
	Needs:    engine.NeedsRepository,
	Why: `No one can name a commit before it is made, so the date was guessed or left over, and whatever is judged by the handoff's age
is judged wrongly. A day is allowed for a wrong zone or a rough time. A date of creation may lie before the commit.`,
	Example: engine.Example{
		Bad:   sample.Title + "Commit: " + firstCommit + "\nUpdated: 2025-03-10T09:00:00Z\n\n" + sample.Next,
		Good:  sample.Title + "Commit: " + firstCommit + "\nUpdated: 2026-03-10T09:00:00Z\n\n" + sample.Next,
		Given: engine.Given{Git: []string{"commit --allow-empty -m start"}},
	},
	Check: func(pass *engine.Pass) {
		updated := pass.Handoff.Updated
		if !updated.Valid || firstDate.In(updated.Node.Key) {
			return
		}
		for claim := range claims(pass, handoff.CommitCitation, handoff.Held) {
			if !claim.Declared || isHistory(pass) {
				continue
			}
			made, err := pass.Repository.AuthorTime(claim.Target)
			if !pass.Fail(err) && made.Sub(updated.Latest) > roughTime {
				pass.Report(updated.Node, "the handoff is dated %s, but its commit %s was made on %s; take the date from the clock",
					prose.Quote(updated.Text), short(claim.Target), made.UTC().Format(time.DateOnly))
				return
			}
		}
	},
}
