package routed

import (
	"github.com/handofflint/handofflint/engine"
)

var dirtyTree = &engine.Rule{
	Code:     "dirty_tree",
	Summary:  "A turn leaves nothing uncommitted",
	Severity: engine.Warning,
	Dialects: onlyRouted,
	Needs:    engine.NeedsRepository,
	Why: `The next role works in the same tree. It would test changes that no commit holds, or commit them as its own.
The handoff itself and the files that git ignores do not count.`,
	Check: func(pass *engine.Pass) {
		files, err := pass.Repository.Uncommitted()
		if files = withoutHandoff(pass, files); !pass.Fail(err) && len(files) > 0 {
			pass.Report(nil, "the working tree has uncommitted changes in %s; commit them, undo them, or have git ignore them", some(files))
		}
	},
}
