package consistency

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var incompleteCriterion = &engine.Rule{
	Code:     "incomplete_criterion",
	Summary:  "A complete handoff has met every criterion",
	Tags:     []string{tag.Status},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectV1, handoff.DialectFreeform, handoff.DialectRecord},
	Except:   []engine.Exception{{Dialect: handoff.DialectV1, Severity: engine.Error}},
	Why: `The criteria say what "complete" means. While one is unmet, the receiver closes work that is not done.
In prose only the boxes under a heading for criteria count; other unchecked boxes are a to-do list.`,
	Example: engine.Example{
		File: sample.File,
		Bad:  sample.Head + sample.Complete + sample.Lists + "  - {description: The staging replay matches, met: false, evidence: []}\n",
		Good: sample.Valid + "  - {description: The staging replay matches, met: false, evidence: []}\n",
	},
	Check: func(pass *engine.Pass) {
		if pass.Handoff.Status != handoff.Complete {
			return
		}
		for _, criterion := range pass.Handoff.Criteria {
			if criterion.Unmet() {
				pass.Report(criterion.MetNode, "the work is called complete, but %s is not met; meet it, or set the status back to in progress",
					prose.Quote(criterion.Text))
			}
		}
	},
}
