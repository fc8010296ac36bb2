package task

import (
	"path"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

var hiddenTask = &engine.Rule{
	Code:     "hidden_task",
	Summary:  "Claude Code shows the task in its list",
	Tags:     []string{tag.Schema},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectTask},
	Why: `Claude Code leaves out a task whose file starts with a byte order mark, whose name has .JSON for .json, or whose metadata sets _internal.
It says nothing of that, so nobody takes the task.`,
	Example: engine.Example{
		File: "1.json",
		Bad:  first + pending + "  \"metadata\": {\"_internal\": true},\n" + noEdges,
		Good: first + pending + noEdges,
	},
	Check: func(pass *engine.Pass) {
		task := pass.Handoff.Task
		written := path.Ext(pass.Document.Path)
		if written != extension && strings.EqualFold(written, extension) {
			pass.Report(task.ID.Node, "the file's name ends in %s, but Claude Code looks for %s; rename the file", written, extension)
		}
		if task.ByteOrderMark {
			pass.Report(task.ID.Node, "the file starts with a byte order mark, so Claude Code hides the task; save it as UTF-8 without one")
		}
		if task.Internal != nil {
			pass.Report(task.Internal, "Claude Code hides a task whose metadata sets _internal; remove the key if somebody is to do the task")
		}
	},
}
