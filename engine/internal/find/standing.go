package find

import (
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	standingLabels = prose.Named("file.standing")
	aheadLabels    = prose.Named("file.ahead")
	handingOver    = prose.Named("file.handing_over")
)

// readsAsHandoff reports whether a document says where some work stands, and gives another sign of being left for a successor.
// A tutorial has next steps but no state, and a table of results has a state but nothing else.
func readsAsHandoff(file *tree.File, model *handoff.Handoff) bool {
	if model == nil {
		return false
	}
	hasState := model.StatusText.Stated() || model.Finished.Stated() || len(model.Completed)+len(model.Running) > 0
	looksAhead := model.NextStepsNode != nil || model.BlockersNode != nil
	isAnchored := model.Updated.Valid || model.Commit.Stated()
	addressed := false
	for node := range file.Root.All() {
		hasState = hasState || standingLabels.In(node.Key)
		looksAhead = looksAhead || aheadLabels.In(node.Key)
		addressed = addressed || node.Kind == tree.Section && handingOver.In(node.Key)
	}
	if hasState {
		return looksAhead || len(model.NextSteps) > 0 || addressed && isAnchored
	}
	// A step that no label introduces is too little here: any page about handoffs speaks of "the next agent".
	return looksAhead && (addressed || isAnchored)
}
