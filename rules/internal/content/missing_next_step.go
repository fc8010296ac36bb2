package content

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var missingNextStep = &engine.Rule{
	Code:     "missing_next_step",
	Summary:  "Unfinished work says what to do next",
	Tags:     []string{tag.NextStep},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectFreeform, handoff.DialectRecord},
	Why: `The receiver's first question is where to start. Remaining work, action items, open boxes, a
prompt to resume with or a plain sentence all answer it. Finished work needs no next step, but must say that it is finished.`,
	Example: engine.Example{Bad: sample.State, Good: sample.State + sample.Next},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		answered := len(h.NextSteps) > 0 || h.DoubtfulStep.Stated() || h.Finished.Stated()
		if answered || isEmpty(pass) || shared.UnknownLanguage.Of(pass) {
			return
		}
		switch {
		case h.NextStepsNode != nil:
			pass.Report(h.NextStepsNode,
				"this names no next step, and the work is not called finished; write the first thing to do, or say that all is done")
		default:
			pass.Report(nil, "nothing says what to do next; add a \"Next steps\" section, or say that the work is finished")
		}
	},
}
