package routed

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

const openBlocker = "## Blockers\n\n- The staging queue is not provisioned; ask the platform team.\n\n"

var droppedWork = &engine.Rule{
	Code:     "dropped_work",
	Summary:  "Open work does not vanish between two versions",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Needs:    engine.NeedsPrevious,
	Why: `A handoff that is rewritten from memory loses what its writer did not touch. In any dialect, an open blocker or an
unmet criterion of the previous version is still there, is met, or is spoken of in some sentence of the new one.`,
	Example: engine.Example{
		Given: engine.Given{Previous: sample.Title + openBlocker + sample.Next},
		Bad:   sample.Title + "## Current state\n\nThe worker is written.\n\n" + sample.Next,
		Good:  sample.Title + "## Current state\n\nThe worker is written, and the platform team has provisioned the staging queue.\n\n" + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		previous := pass.Previous()
		var mentions *mentions
		demand := func(entry handoff.Value, place *tree.Node, format string) {
			if mentions == nil {
				mentions = newMentions(previous.File, pass.File)
			}
			if !mentions.has(entry.Text) {
				pass.Report(place, format, prose.Quote(entry.Text))
			}
		}
		for _, blocker := range previous.Handoff.Blockers {
			if !blocker.Tentative {
				demand(blocker.Value, pass.Handoff.BlockersNode, "the previous version's blocker %s is gone without a word; keep it, or say how it was cleared")
			}
		}
		for _, criterion := range previous.Handoff.Criteria {
			if criterion.Unmet() {
				demand(criterion.Value, nil, "the previous version's unmet criterion %s is gone without a word; keep it, mark it met, or say why it was dropped")
			}
		}
	},
}
