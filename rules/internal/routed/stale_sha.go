package routed

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
)

var staleSHA = &engine.Rule{
	Code:     "stale_sha",
	Summary:  "scope_sha is the newest commit that changed the work",
	Tags:     []string{tag.Repository, tag.Drift},
	Severity: engine.Warning,
	Dialects: onlyRouted,
	Needs:    engine.NeedsRepository,
	Why: `The next role reviews or closes scope_sha, so what was committed after it gets in unseen.
Commits that change only the handoff do not count.`,
	Example: engine.Example{
		Given: engine.Given{Files: exampleFiles, Git: exampleHistory},
		Bad:   asking + "reason: Plan the next story\nscope_sha: " + exportCommit + "\n" + body + request,
		Good:  asking + "reason: Plan the next story\nscope_sha: " + billingCommit + "\n" + body + request,
	},
	Check: func(pass *engine.Pass) {
		stated, head := pass.Handoff.Route.ScopeSHA, pass.Repository.Head()
		scope := resolve(pass, stated)
		if scope == "" || head == "" {
			return
		}
		contained, err := pass.Repository.Contains(scope, head)
		if pass.Fail(err) {
			return
		}
		if !contained {
			if !pass.Repository.Shallow() {
				pass.Report(stated.Node, "%s is not in the history of what is checked out, as after an amend or rebase; "+
					"write the commit that holds the work now", stated.Text)
			}
			return
		}
		later, err := pass.Repository.Between(head, scope)
		files := changedFiles(pass, later)
		if !pass.Fail(err) && len(files) > 0 {
			pass.Report(stated.Node, "commits after %s changed %s; verify the newest commit, %.7s, and write it as scope_sha",
				stated.Text, some(files), head)
		}
	},
}
