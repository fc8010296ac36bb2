package task

import (
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var dependencyCycle = &engine.Rule{
	Code:     "dependency_cycle",
	Summary:  "No task waits on itself, directly or through others",
	Tags:     []string{tag.Content, tag.Peers},
	Dialects: []handoff.Dialect{handoff.DialectTask},
	Why: `Each task of a cycle waits for the next, so none can start, and nor can any task behind them.
An edge counts whether it is written under blocks or under blockedBy. Every task of the cycle is reported.`,
	Example: engine.Example{
		File:  "1.json",
		Bad:   first + pending + "  \"blocks\": [\"2\"],\n  \"blockedBy\": [\"2\"]\n}\n",
		Good:  first + pending + blocksSecond,
		Given: engine.Given{Files: []engine.File{{Name: "2.json", Text: second + pending + waitsOnFirst}}},
	},
	Check: func(pass *engine.Pass) {
		task := pass.Handoff.Task
		folder, self := pass.Folder()
		if folder == nil { // the task is a list of its own
			if node := edgeOn(task, task.ID.Text, task.ID.Text); node != nil {
				pass.Report(node, "this task waits on itself (%s -> %[1]s); remove its own id", task.ID.Text)
			}
			return
		}
		cycle := engine.PerFolder(pass, folder, newGraph).cycleThrough(idOf(self))
		if cycle.ids == nil {
			return
		}
		ids, size := cycle.ids, ""
		if cycle.among > 0 {
			ids, size = append(ids, "...", ids[0]), fmt.Sprintf(" (%d tasks are caught in it)", cycle.among)
		}
		node := edgeOn(task, ids[1], ids[len(ids)-2])
		if node == nil {
			node = task.ID.Node
		}
		pass.Report(node, "each of these tasks waits on the next, so none can start: %s%s; remove one of the edges",
			strings.Join(ids, " -> "), size)
	},
}

// edgeOn returns where a task names its neighbour on a cycle, or nil if only the neighbours do.
func edgeOn(task *handoff.Task, blocker, blocked string) *tree.Node {
	if i := slices.IndexFunc(task.BlockedBy, func(id handoff.Value) bool { return id.Text == blocker }); i >= 0 {
		return task.BlockedBy[i].Node
	}
	if i := slices.IndexFunc(task.Blocks, func(id handoff.Value) bool { return id.Text == blocked }); i >= 0 {
		return task.Blocks[i].Node
	}
	return nil
}
