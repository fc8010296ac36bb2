package consistency

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var duplicateLabel = &engine.Rule{
	Code:     "duplicate_label",
	Summary:  "Each input, and each piece of evidence, has a label of its own",
	Tags:     []string{tag.Content},
	Dialects: []handoff.Dialect{handoff.DialectV1},
	Why: `A criterion cites evidence by its label, so two entries with one label leave it unclear which is meant.
Labels are the same when they differ only in case, surrounding spaces or Unicode normalisation.`,
	Example: engine.Example{
		File: sample.File,
		Bad: sample.Head + sample.Working + sample.NoInputs + sample.Evidence + "  - {label: Unit run, path: reports/lint.txt}\n" +
			sample.NoBlockers + sample.Criteria,
		Good: sample.Head + sample.Working + sample.NoInputs + sample.Evidence + "  - {label: lint run, path: reports/lint.txt}\n" +
			sample.NoBlockers + sample.Criteria,
	},
	Check: func(pass *engine.Pass) {
		for _, list := range [...][]handoff.Reference{pass.Handoff.Inputs, pass.Handoff.Evidence} {
			for later, first := range repeats(list, func(r handoff.Reference) handoff.Value { return r.Value }) {
				pass.Report(later.Node, "the label %s is already used at %s; give this entry another", prose.Quote(later.Text), first.Node.Location())
			}
		}
	},
}
