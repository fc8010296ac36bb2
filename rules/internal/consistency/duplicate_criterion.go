package consistency

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var duplicateCriterion = &engine.Rule{
	Code:     "duplicate_criterion",
	Summary:  "Each completion criterion is stated once",
	Tags:     []string{tag.Content},
	Dialects: []handoff.Dialect{handoff.DialectV1},
	Why:      "A criterion that stands twice can be met and unmet at once, and often hides one that was meant to be different.",
	Example: engine.Example{
		File: sample.File,
		Bad:  sample.Valid + "  - {description: unit tests pass, met: false, evidence: []}\n",
		Good: sample.Valid + "  - {description: The staging replay matches, met: false, evidence: []}\n",
	},
	Check: func(pass *engine.Pass) {
		for later, first := range repeats(pass.Handoff.Criteria, func(c handoff.Criterion) handoff.Value { return c.Value }) {
			pass.Report(later.Element, "the criterion %s repeats %s; merge the two, or reword this one",
				prose.Quote(later.Text), first.Element.Location())
		}
	},
}
