package task

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var unknownDependency = &engine.Rule{
	Code:     "unknown_dependency",
	Summary:  "A task's blocks and blockedBy name tasks of its list",
	Tags:     []string{tag.Content, tag.Peers},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectTask},
	Why: `Claude Code shows a task as blocked for good by an id that is not in the list, and a mistyped id in blocks holds nothing back.
The other task may also have been deleted, or left behind when the list was copied.`,
	Example: engine.Example{
		File:  "2.json",
		Bad:   second + pending + "  \"blocks\": [],\n  \"blockedBy\": [\"11\"]\n}\n",
		Good:  second + pending + waitsOnFirst,
		Given: engine.Given{Files: []engine.File{{Name: "1.json", Text: first + pending + blocksSecond}}},
	},
	Check: func(pass *engine.Pass) {
		folder, _ := pass.Folder()
		if folder == nil {
			return
		}
		for _, id := range slices.Concat(pass.Handoff.Task.Blocks, pass.Handoff.Task.BlockedBy) {
			// An unreadable file may well be the task, and is reported in its own right.
			peer := fileOf(folder, id.Text)
			if peer == nil || peer.Dialect != "" && peer.Dialect != handoff.DialectTask {
				pass.Report(id.Node, "the list has no task %s; correct the id, or remove it from %s", prose.Quote(id.Text), id.Node.Parent.Key)
			}
		}
	},
}
