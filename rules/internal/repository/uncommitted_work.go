package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var uncommittedWork = &engine.Rule{
	Code:     "uncommitted_work",
	Summary:  "The work that a handoff hands over is committed",
	Tags:     []string{tag.Repository, tag.Advice},
	Severity: engine.Warning,
	Needs:    engine.NeedsRepository,
	Why: `A cited file that is untracked or modified stays on this machine. That matters once the handoff itself is
committed, or calls the work in that file done: the receiver gets the account, but not the work.
A receiver in this working tree has the work, so resume lists it and holds nothing.`,
	Example: engine.Example{
		Bad:   sample.Title + "Implemented the totals in " + source + ".\n\n" + sample.Next,
		Good:  sample.Title + "A draft of the totals lies in " + source + ".\n\n" + sample.Next,
		Given: engine.Given{Files: sourceFile, Git: []string{"commit --allow-empty -m start"}},
	},
	Check: func(pass *engine.Pass) {
		handedOver := pass.Verification.State == repo.Committed
		for _, file := range citedFiles(pass) {
			if (file.State == repo.Untracked || file.State == repo.Modified) && (handedOver || file.Done) {
				pass.Report(file.Node, "%s is %s, so the receiver will not get this work; commit it", file.Target, file.State)
			}
		}
	},
}
