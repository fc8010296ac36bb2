package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unpushedCommit = &engine.Rule{
	Code:     "unpushed_commit",
	Summary:  "A cited commit has been pushed",
	Tags:     []string{tag.Repository},
	Severity: engine.Note,
	Needs:    engine.NeedsRepository,
	Why:      "A receiver on another machine cannot see a commit that is on no remote branch. Nothing is fetched, so this goes by what the clone last saw.",
	Example: engine.Example{
		Bad: sample.State + "Fixed in commit " + firstCommit + ".\n\n" + sample.Next, Good: sample.State + sample.Next,
		Given: engine.Given{Git: []string{"commit --allow-empty -m start", "remote add origin ../shop.git"}},
	},
	Check: func(pass *engine.Pass) {
		// A shallow clone cannot see how far back a remote branch reaches.
		if !pass.Repository.HasRemote() || pass.Repository.Shallow() {
			return
		}
		seen := map[string]bool{}
		// To call such a commit pushed is a fault of its own.
		for statement := range assertions(pass, handoff.PushedCommitAssertion) {
			seen[statement.Text] = true
		}
		for claim := range claims(pass, handoff.CommitCitation, handoff.Held) {
			if seen[claim.Target] || seen[claim.Text] {
				continue
			}
			seen[claim.Target] = true
			if pushed, err := pass.Repository.Pushed(claim.Target); !pass.Fail(err) && !pushed {
				pass.Report(claim.Node, "the commit %s is on no remote branch; push it", short(claim.Target))
			}
		}
	},
}
