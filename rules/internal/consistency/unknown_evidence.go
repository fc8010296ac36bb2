package consistency

import (
	"cmp"
	"maps"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unknownEvidence = &engine.Rule{
	Code:     "unknown_evidence",
	Summary:  "A criterion cites labels that are listed under evidence",
	Tags:     []string{tag.Content},
	Dialects: []handoff.Dialect{handoff.DialectV1},
	Why: "A label that leads nowhere is no evidence. It must be cited exactly as it is written under evidence; " +
		"an input's label does not count.",
	Example: engine.Example{
		File: sample.File,
		Bad: sample.Head + sample.Working + sample.NoInputs + sample.Evidence + sample.NoBlockers +
			"completion_criteria:\n  - {description: Unit tests pass, met: true, evidence: [Unit Run]}\n",
		Good: sample.Valid,
	},
	Check: func(pass *engine.Pass) {
		known := map[string]bool{}
		for _, evidence := range pass.Handoff.Evidence {
			if evidence.IsText() {
				known[evidence.Text] = true
			}
		}
		var labels []string
		unknown := 0
		for _, criterion := range pass.Handoff.Criteria {
			for _, cited := range criterion.Cites {
				if known[cited.Text] {
					continue
				}
				finding := engine.Diagnostic{
					Node:    criterion.CitesNode.Span(cited.Node.Range),
					Message: "no evidence has the label " + prose.Quote(cited.Text),
				}
				unknown++
				if unknown == 1 {
					labels = slices.Sorted(maps.Keys(known))
				}
				hint := ""
				if unknown <= 20 { // each suggestion costs a pass over the labels
					hint, finding.Fix = prose.Suggest(cited.Text, labels), exactLabel(cited, labels, criterion.Cites)
				}
				finding.Message += cmp.Or(hint, "; list it under evidence, or cite a label from there")
				pass.Emit(finding)
			}
		}
	},
}

// exactLabel fixes a label that differs from just one other only in case or spaces.
func exactLabel(cited handoff.Value, labels []string, others []handoff.Value) []tree.Edit {
	same := func(text string) bool { return prose.Fold(text) == prose.Fold(cited.Text) }
	fitting := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return !same(label) })
	if len(fitting) != 1 || slices.ContainsFunc(others, func(other handoff.Value) bool { return other != cited && same(other.Text) }) {
		return nil
	}
	return cited.Node.Replace(fitting[0])
}
