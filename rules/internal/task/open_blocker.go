package task

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var openBlocker = &engine.Rule{
	Code:     "open_blocker",
	Summary:  "A completed task waits on no open task",
	Tags:     []string{tag.Content, tag.Peers},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectTask},
	Why: `A task that was completed before its blocker may lack what it was to build on, and yet it frees the tasks behind it.
Otherwise one of the two statuses is out of date, or the edge was never needed.`,
	Example: engine.Example{
		File:  "2.json",
		Bad:   second + "  \"status\": \"completed\",\n" + waitsOnFirst,
		Good:  second + pending + waitsOnFirst,
		Given: engine.Given{Files: []engine.File{{Name: "1.json", Text: first + pending + blocksSecond}}},
	},
	Check: func(pass *engine.Pass) {
		if pass.Handoff.Status != handoff.Complete {
			return
		}
		folder, _ := pass.Folder()
		if folder == nil {
			return
		}
		for _, id := range pass.Handoff.Task.BlockedBy {
			blocker := find(folder, id.Text)
			isOpen := blocker != nil && (blocker.Status == handoff.Ready || blocker.Status == handoff.InProgress)
			if isOpen {
				pass.Report(id.Node, "this task is completed, but its blocker, task %s, is not; correct a status, or remove the edge", id.Text)
			}
		}
	},
}
