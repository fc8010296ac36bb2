package task

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var waitingTask = &engine.Rule{
	Code:     "waiting_task",
	Summary:  "A task's blockers are finished before it is picked up",
	Tags:     []string{tag.Status, tag.Blocked, tag.Hold, tag.Peers},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectTask},
	Needs:    engine.NeedsResume,
	Why: `A task builds on those that it waits on. As in "tasks list", an unreadable blocker may be unfinished, and one that does not
exist blocks nothing. A task that lies in no list, as on standard input without a name, waits on all of its blockers.`,
	Example: engine.Example{
		File:  "2.json",
		Bad:   second + pending + waitsOnFirst,
		Good:  second + pending + noEdges,
		Given: engine.Given{Files: []engine.File{{Name: "1.json", Text: first + pending + noEdges}}},
	},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		if h.Ended() || len(h.Task.BlockedBy) == 0 {
			return
		}
		folder, _ := pass.Folder()
		for _, id := range h.Task.BlockedBy {
			isID := strings.Trim(id.Text, "0123456789") == ""
			if isID && mayBeUnfinished(folder, id.Text) {
				pass.Report(id.Node, "finish task %s first, or take it out of blockedBy if this task does not need it", prose.Shorten(id.Text, 20))
			}
		}
	},
}

func mayBeUnfinished(folder *engine.Folder, id string) bool {
	if folder == nil {
		return true
	}
	blocker := folder.Find(id + extension)
	return blocker != nil && blocker.Status != handoff.Complete
}
