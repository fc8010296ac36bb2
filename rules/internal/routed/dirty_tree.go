package routed

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var dirtyTree = &engine.Rule{
	Code:     "dirty_tree",
	Summary:  "A turn leaves nothing uncommitted",
	Tags:     []string{tag.Repository},
	Severity: engine.Warning,
	Dialects: onlyRouted,
	Needs:    engine.NeedsRepository,
	Why: `The next role works in the same tree. It would test changes that no commit holds, or commit them as its own.
The handoff itself and the files that git ignores do not count. Nor does work that is declared as
left for the dispatcher to commit.`,
	Example: engine.Example{
		Given: engine.Given{Files: exampleFiles, Git: exampleHistory[:2]},
		Bad: claiming + "scope_sha: " + exportCommit + "\n" + body + evidenceHead + evidenceCommands + evidenceOutput + evidenceCommitIs +
			exportCommit + "\n" + evidenceTail + packet,
		Good: claiming + body + evidenceHead + evidenceCommands + evidenceOutput + evidenceCommitIs + handoff.PendingCommit + "\n" +
			evidenceTail + packet,
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		if !route.ScopeSHA.Stated() && route.EvidenceCommit.Text == handoff.PendingCommit {
			return
		}
		files, err := pass.Repository.Uncommitted()
		files = withoutHandoff(pass, files)
		if !pass.Fail(err) && len(files) > 0 {
			pass.Report(nil, "the working tree has uncommitted changes in %s; commit them, undo them, or have git ignore them", some(files))
		}
	},
}
