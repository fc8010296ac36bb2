package repository

import (
	"errors"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var branchMismatch = &engine.Rule{
	Code:     "branch_mismatch",
	Summary:  "The handoff is about the branch that is checked out",
	Tags:     []string{tag.Repository},
	Severity: engine.Warning,
	Needs:    engine.NeedsRepository,
	Why:      "A handoff from another branch or worktree describes code that is not here, and work done from it lands in the wrong place.",
	Example: engine.Example{
		Bad: sample.Title + "Branch: export-queue\n\n" + sample.Next, Good: sample.Title + "Branch: main\n\n" + sample.Next,
		Given: engine.Given{Git: []string{"commit --allow-empty -m start", "branch export-queue"}},
	},
	Check: func(pass *engine.Pass) {
		// A closed record stays in the folder for good, and its branch tells where the work was done.
		if pass.Handoff.Record != nil && pass.Handoff.Closed() {
			return
		}
		for claim := range claims(pass, handoff.BranchCitation, handoff.Failed) {
			// To switch to the branch of an overtaken handoff would be bad advice.
			if pass.Currency().State == handoff.Overtaken {
				return
			}
			current, err := pass.Repository.Branch()
			named, namedErr := pass.Repository.FindBranch(claim.Target)
			if pass.Fail(errors.Join(err, namedErr)) {
				return
			}
			advice := "switch to it, or correct the handoff"
			if named.Worktree != "" {
				advice = "work in its worktree, " + named.Worktree
			} else if len(named.Tips) == 0 {
				advice = "this clone has no such branch, so fetch it, or correct the handoff"
			}
			pass.Report(claim.Node, "the handoff is for the branch %s, but %s is checked out; %s", claim.Target, current, advice)
		}
	},
}
