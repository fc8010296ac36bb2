package hold

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var unstatedObjective = &engine.Rule{
	Code:     "unstated_objective",
	Summary:  "The receiver is told what the work is for",
	Tags:     []string{tag.Objective, tag.Hold},
	Severity: engine.Warning,
	Needs:    engine.NeedsResume,
	Except:   []engine.Exception{{Dialect: handoff.DialectFreeform, Severity: engine.Warning, StrictOnly: true}},
	Why: `A writer may leave the goal out and pass the check, but a receiver who lacks it cannot tell when the work is done. A slot is no objective.
In a free-form file, where the goal often lives in the project's other documents, only the strict preset asks for one.`,
	Example: engine.Example{Bad: sample.Next, Good: sound},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		if h.Ended() || h.Objective.Filled() {
			return
		}
		if shared.UnknownLanguage.Of(pass) {
			pass.Report(nil, "read the handoff yourself to learn the objective: its language is not one that handofflint knows")
			return
		}
		place := "a heading or key such as Goal"
		if h.Record != nil {
			place = handoff.GoalSection
		}
		pass.Report(h.Objective.Node, "state the objective: say, under %s, what the work is to achieve", place)
	},
}
