package revision

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

// kind is what a message calls an item.
type kind string

const (
	goal       kind = "goal"
	constraint kind = "constraint"
	blocker    kind = "blocker"
	criterion  kind = "unmet criterion"
	step       kind = "step"
)

// item is something in the previous version that the next must keep or account for.
type item struct {
	handoff.Value
	kind kind
	kept bool
}

func (i item) isGone() bool { return !i.kept }

// itemsToKeep returns what the previous version hands on, the weightiest first, and its steps in their order.
func itemsToKeep(previous *engine.Document, now *handoff.Handoff) []item {
	before := previous.Handoff
	var items []item
	taken := map[*tree.Node]bool{}
	add := func(kind kind, values ...handoff.Value) {
		for _, value := range values {
			if value.Stated() && !taken[value.Node] {
				taken[value.Node] = true
				items = append(items, item{Value: value, kind: kind})
			}
		}
	}
	goesOn := !isOver(before) && !isOver(now)
	// A routed handoff's goal, constraints and steps are those of one turn, and the next turn has its own.
	carriesOn := goesOn && before.Route == nil
	if carriesOn && shared.StatesObjective(before) {
		add(goal, before.Objective)
	}
	if carriesOn {
		add(constraint, before.Constraints...)
	}
	for _, stop := range before.Blockers {
		if !stop.Tentative {
			add(blocker, stop.Value)
		}
	}
	for _, condition := range before.Criteria {
		if condition.Unmet() {
			add(criterion, condition.Value)
		}
	}
	// Where the dialect has room for one step only, each version has another.
	if carriesOn && (before.IsFreeform() || before.Record != nil) {
		add(step, before.NextSteps...)
		add(step, untickedBoxes(previous.File)...)
	}
	return items
}

func isOver(h *handoff.Handoff) bool { return h.Closed() || h.Finished.Stated() }

// untickedBoxes leaves out those under another item, which stand or fall with it.
func untickedBoxes(file *tree.File) []handoff.Value {
	var boxes []handoff.Value
	for node := range file.Root.All() {
		if node.Box == tree.Unchecked && node.Parent.Kind != tree.Item {
			boxes = append(boxes, handoff.Value{Text: node.Statement(), Node: node})
		}
	}
	return boxes
}

func markKept(items []item, mentions *mentions) {
	for i, item := range items {
		// The model's text may lack a label that the document's statement has.
		stays := mentions.has(item.Text) || item.Node.Text != "" && item.Node.Key != "" && mentions.hasWhole(item.Node.Statement())
		items[i].kept = stays || mentions.retells(item.Text) || item.kind == goal && mentions.hasScattered(item.Text)
	}
}
