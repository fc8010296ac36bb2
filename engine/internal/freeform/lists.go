package freeform

import (
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// readLists collects the lists in which every entry counts, whichever label it stands under.
func (m *mapper) readLists() {
	for _, b := range m.blocks {
		says := b.says &^ b.within & (running | completed | blockers | criteria | evidence | inputs | constraints | decisions | advice)
		if b.isPast {
			says &= completed | constraints | decisions | cautions | attempts // these stay true
		}
		if says == 0 {
			continue
		}
		entries, slot := m.entriesOf(b)
		if says.has(criteria | evidence) {
			m.noteUnfilled(entries, slot)
		}
		m.addEntries(b, says, entries)
	}
	m.addHumanActions()
	for _, at := range m.statements {
		m.noteProgress(at)
	}
}

// noteUnfilled records a label under which there is nothing but a slot.
func (m *mapper) noteUnfilled(entries []handoff.Value, slot handoff.Value) {
	if slot.Stated() && len(entries) == 0 {
		m.Unfilled = append(m.Unfilled, slot)
	}
}

func (m *mapper) addEntries(b *block, says concepts, entries []handoff.Value) {
	if says.has(completed) {
		m.Completed = append(m.Completed, entries...)
	}
	if says.has(blockers) {
		m.addBlockers(b, entries)
	}
	// "Pending decisions" are not made yet.
	isSettled := !b.says.has(openWork | blockers)
	for _, entry := range entries {
		if m.languages.SaysNone(entry.Text) && !says.has(constraints) {
			continue
		}
		if says.has(running) && !m.isTickedOff(entry) && !m.saysNone(entry) && entry.Node.Kind != tree.Bool {
			m.Running = append(m.Running, entry)
		}
		if says.has(verifying) {
			m.HowToVerify = append(m.HowToVerify, splitCode(entry)...)
		}
		switch {
		case says.has(criteria):
			m.Criteria = append(m.Criteria, m.criterionOf(entry))
		case says.has(constraints) && isSettled && !m.isBareNone(entry.Text):
			m.Constraints = append(m.Constraints, entry)
		case says.has(decisions) && isSettled:
			m.Decisions = append(m.Decisions, entry)
		case says.has(attempts):
			m.Attempts = append(m.Attempts, entry)
		case says.has(cautions) && !b.says.has(blockers):
			m.Cautions = append(m.Cautions, entry)
		case says.has(evidence):
			m.Evidence = append(m.Evidence, handoff.Reference{Value: entry})
		case says.has(inputs):
			m.Inputs = append(m.Inputs, handoff.Reference{Value: entry})
		}
	}
}

// isBareNone tells "None" from "No external calls", which is a constraint.
func (m *mapper) isBareNone(text string) bool {
	return m.languages.SaysNone(text) && len(prose.Words(text)) <= 2
}

func (m *mapper) criterionOf(entry handoff.Value) handoff.Criterion {
	criterion := handoff.Criterion{Value: entry, Element: entry.Node, Met: m.boxOf(entry.Node), MetNode: entry.Node}
	if criterion.Unmet() && m.isWaived(entry.Text) {
		criterion.Met = tree.NoBox
	}
	return criterion
}

// isWaived reports a criterion that is struck out, or marked in an aside such as "(optional)".
func (m *mapper) isWaived(criterion string) bool {
	match, ok := m.words(waived).Find(criterion)
	before := criterion[:match.Start]
	return strings.HasPrefix(criterion, "~~") || ok && (strings.HasSuffix(before, "(") || strings.HasSuffix(before, "— "))
}

// noteProgress records a task whose own status says that it is running, as in "Retry logic (in progress)".
func (m *mapper) noteProgress(at statementAt) {
	const longest = 24
	node := at.node
	if at.isPast || !at.within.has(topic|completed) {
		return
	}
	said := node.Text
	if node.Key == "" {
		_, start, end := cutTitle(said)
		said = said[start:end]
	}
	isOwnStatus := at.top && node.Key != "" && node.Kind != tree.Cell && m.vocabulary.classify(node.Key).has(status)
	if said != "" && len(said) <= longest && !isOwnStatus && m.vocabulary.classify(said) == running {
		m.Running = append(m.Running, m.taskOf(node))
	}
}

// taskOf returns the row, object or item that a status belongs to.
func (m *mapper) taskOf(status *tree.Node) handoff.Value {
	if status.Kind == tree.Cell {
		return m.rowText(status.Parent)
	}
	const mostKeys = 32
	if parent := status.Parent; parent.Kind == tree.Object && len(parent.Children) < mostKeys && m.objectText(parent).Stated() {
		return m.objectText(parent)
	}
	return statement(status)
}
