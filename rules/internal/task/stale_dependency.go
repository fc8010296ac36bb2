package task

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var staleDependency = &engine.Rule{
	Code:     "stale_dependency",
	Summary:  "A pending task lists only blockers that are still open",
	Tags:     []string{tag.Content, tag.Peers},
	Severity: engine.Note,
	Dialects: []handoff.Dialect{handoff.DialectTask},
	Why: `Claude Code leaves a finished blocker in blockedBy, and no harm comes of it there.
A person or script that reads only this file takes the task for blocked when it is not.`,
	Example: engine.Example{
		File: "2.json",
		Bad:  second + pending + waitsOnFirst,
		Good: second + "  \"status\": \"in_progress\",\n" + waitsOnFirst,
		Given: engine.Given{Files: []engine.File{
			{Name: "1.json", Text: first + "  \"status\": \"completed\",\n" + blocksSecond},
		}},
	},
	Check: func(pass *engine.Pass) {
		if pass.Handoff.Status != handoff.Ready {
			return
		}
		folder, _ := pass.Folder()
		if folder == nil {
			return
		}
		for _, id := range pass.Handoff.Task.BlockedBy {
			blocker := find(folder, id.Text)
			if blocker != nil && blocker.Status == handoff.Complete {
				pass.Report(id.Node, "task %s is completed, and no longer blocks this one; start this task, or remove the edge from both files",
					id.Text)
			}
		}
	},
}
