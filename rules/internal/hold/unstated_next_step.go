package hold

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var unstatedNextStep = &engine.Rule{
	Code:     "unstated_next_step",
	Summary:  "The receiver is told what to do first",
	Tags:     []string{tag.NextStep, tag.Hold},
	Severity: engine.Warning,
	Needs:    engine.NeedsResume,
	Why:      `Open work without a first step cannot be picked up, in any dialect and whichever other rules are on. A slot is no step.`,
	Example:  engine.Example{Bad: goal, Good: sound},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		hasStep := len(h.NextSteps) > 0 && h.NextSteps[0].Filled()
		// That the reader is not sure is its own limit, and the receiver is told which lines to read.
		isPointedAt := h.DoubtfulStep.Stated() && !shared.UnknownLanguage.Of(pass)
		if hasStep || isPointedAt || h.Ended() {
			return
		}
		if shared.UnknownLanguage.Of(pass) {
			pass.Report(nil, "read the handoff yourself to learn the next action: its language is not one that handofflint knows")
			return
		}

		pass.Report(h.NextStepsNode, "write the next action: one concrete thing to do first")
	},
}
