package repository

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var faultyCondition = &engine.Rule{
	Code:     "faulty_condition",
	Summary:  "A step's condition can tell whether the step is done",
	Tags:     []string{tag.Repository},
	Severity: engine.Warning,
	Needs:    engine.NeedsRepository,
	Why: `A condition that holds when it is written proves nothing: the step is done already, or the condition does not test it.
Nor does one that may not be read, as its path is ignored, leads out of the project or is no text file. The step is then judged by the commits.`,
	Example: engine.Example{
		Bad:   sample.Title + "## Next steps\n\n1. Round the totals (done when: `" + source + "` exists).\n",
		Good:  sample.Title + "## Next steps\n\n1. Round the totals (done when: `" + source + "` contains `Round`).\n",
		Given: engine.Given{Files: sourceFile, Git: []string{"add src", "commit -m export"}},
	},
	Check: func(pass *engine.Pass) {
		if pass.Handoff.Ended() || pass.Currency().IsReplaced() {
			return
		}
		for i, step := range pass.Currency().Steps {
			node := pass.Handoff.NextSteps[i].Node
			if step.MetEarly {
				pass.Report(node, "this step's condition held already when it was written; tick the step if it is done, or test what it is to change")
			}
			if step.Unreadable != "" {
				pass.Emit(engine.Diagnostic{
					Node: node, Tags: []string{tag.Advice},
					Message: "this step's condition proves nothing, as " + step.Unreadable + "; test a file of the project",
				})
			}
		}
	},
}
