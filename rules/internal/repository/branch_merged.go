package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var branchMerged = &engine.Rule{
	Code:     "branch_merged",
	Summary:  "An open handoff's branch has not landed yet",
	Tags:     []string{tag.Repository},
	Severity: engine.Warning,
	Needs:    engine.NeedsRepository,
	Why: `Once its branch is merged, an open handoff sends the next reader to redo finished work. A squash or
fast-forward is seen while the branch still exists and holds the same handoff.`,
	Example: engine.Example{
		Bad: sample.Title + "Branch: export-queue\n\n" + sample.Next, Good: sample.Title + "Branch: main\n\n" + sample.Next,
		Given: engine.Given{
			Git: []string{
				"commit --allow-empty -m start",
				"switch -c export-queue", "add .", "commit -m export",
				"switch main", "merge --no-ff export-queue -m merge",
			},
		},
	},
	Check: func(pass *engine.Pass) {
		for _, claim := range pass.Verification.Claims {
			if claim.Kind != handoff.BranchCitation || pass.Handoff.Closed() || pass.Currency().IsReplaced() {
				continue
			}
			if trunk, err := pass.Repository.Landed(claim.Target, pass.Verification.Path); !pass.Fail(err) && trunk != "" {
				pass.Report(claim.Node, "the branch %s has been merged into %s, but the handoff is still open; "+
					"close it, or name the branch where the work goes on", claim.Target, trunk)
			}
		}
	},
}
