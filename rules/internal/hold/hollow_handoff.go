package hold

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var hollowHandoff = &engine.Rule{
	Code:     "hollow_handoff",
	Summary:  "There is something to pick up",
	Tags:     []string{tag.Empty, tag.Hold},
	Severity: engine.Warning,
	Needs:    engine.NeedsResume,
	Why:      `Data without a value, or an open record with nothing under its headings, is a fair start for its writer. A receiver can do nothing with it.`,
	Example:  engine.Example{File: "handoff.json", Bad: "{}\n", GoodFile: "HANDOFF.md", Good: sound},
	Check: func(pass *engine.Pass) {
		blank := pass.File.Fault == nil && pass.File.Root.IsBlank()
		if blank || isOutline(pass) {
			pass.Report(nil, "the handoff is wholly empty: ask its author to write it again")
		}
	},
}

// isOutline reports an open record that has its frontmatter and headings, but nothing under them.
func isOutline(pass *engine.Pass) bool {
	h := pass.Handoff
	if h.Record == nil || h.Ended() || h.Objective.Stated() || len(h.NextSteps) > 0 {
		return false
	}
	for node := range pass.File.Root.All() {
		isText := node.Kind > tree.Section && node.Kind != tree.Comment
		if isText && !prose.IsSlot(node.Text) && len(prose.Words(node.Statement())) > 0 {
			return false
		}
	}
	return true
}
