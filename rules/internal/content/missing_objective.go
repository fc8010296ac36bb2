package content

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var missingObjective = &engine.Rule{
	Code:       "missing_objective",
	Summary:    "The handoff says what the work is for",
	Tags:       []string{tag.Objective},
	Severity:   engine.Warning,
	StrictOnly: true,
	Why:        "Steps without a goal cannot be adapted when one of them fails. A goal, a task, a topic or a summary counts, and so does a title that names the work.",
	Example:    engine.Example{Bad: sample.Next, Good: sample.Title + "Goal: send invoice exports through the queue\n\n" + sample.Next},
	Check: func(pass *engine.Pass) {
		if !pass.Handoff.Objective.Stated() && !shared.UnknownLanguage.Of(pass) {
			pass.Report(nil, "there is no objective; add one that says what the work should achieve")
		}
	},
}
