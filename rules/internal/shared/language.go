package shared

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// UnknownLanguage holds for a free-form document of which neither the labels nor the prose are understood.
// That a concept was not found in it does not show that the concept is missing.
var UnknownLanguage = &engine.Fact[bool]{
	Name: "unknown language",
	Compute: func(pass *engine.Pass) (bool, error) {
		h := pass.Handoff
		// A declared dialect says where its fields are, so there the language does not matter.
		if h.Dialect != handoff.DialectFreeform {
			return false, nil
		}
		// Most handoffs end here, before any word is counted.
		if h.NextStepsNode != nil && h.NextStepsNode.Key != "" && len(h.NextSteps) > 0 {
			return false, nil
		}
		return countWords(pass.File, pass.Languages()).isForeign() && !hasKnownLabels(pass.File, pass.Languages()), nil
	},
}

var labels = prose.Named("label.next_step", "label.remaining", "label.running", "label.completed", "label.blockers",
	"label.criteria", "label.evidence", "label.objective", "label.status", "label.overview")

// hasKnownLabels wants more than a borrowed word or two, such as "Handoff" and "Status".
func hasKnownLabels(file *tree.File, languages *prose.Languages) bool {
	known, knownHeadings, headings := 0, 0, 0
	for node := range file.Root.All() {
		isKnown := languages.Extend(labels).In(node.Key)
		if isKnown {
			known++
		}
		if node.Kind == tree.Section {
			headings++
		}
		if node.Kind == tree.Section && isKnown {
			knownHeadings++
		}
	}
	if headings > 1 {
		return knownHeadings*2 > headings
	}
	return known > 2
}
