package freeform

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/stamp"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// lists are the concepts that hold all the entries below their label.
const lists = nextStep | remaining | outlook | running | completed | blockers | criteria | evidence | inputs | topic

// take stores what a label introduces: its own value, and the entries below it.
func (m *mapper) take(found concepts, node *tree.Node, value handoff.Value, top bool) {
	if !top {
		found &= lists&^topic | verdict | risks | sectionOnly(node)
	}
	if !found.has(^(neutral | risks | resolved | overview)) {
		return
	}
	entries, slot := m.entries(node, value, found)
	if found.has(status) && unstarted.In(slot.Text) {
		entries = append(entries, slot) // here TODO is a value
	}
	if slot.Stated() && len(entries) == 0 && found.has(nextStep|criteria|evidence|objective|owner|status|updated|dated|branch|commit) {
		m.Unfilled = append(m.Unfilled, slot)
	}
	m.takeLists(found, node, entries)
	if len(entries) > 0 {
		m.takeSingles(found, entries[0])
	}
	if found.has(objective|topic) && !m.Objective.Stated() {
		m.takeObjective(found, node, entries)
	}
}

// takeObjective passes over the other fields that may open a summary, such as its date.
func (m *mapper) takeObjective(found concepts, node *tree.Node, entries []handoff.Value) {
	for _, entry := range entries {
		if entry.Node != node && entry.Node.Key != "" && entry.Node.Text != "" {
			if own := m.vocabulary.classify(entry.Node.Key); own.has(objective | topic) {
				entry.Text = entry.Node.Text
			} else if own != 0 || !found.has(objective) && len(entry.Node.Text) < 24 {
				continue
			}
		}
		switch {
		case !strings.ContainsFunc(entry.Text, unicode.IsLetter) || prose.SaysNone(entry.Text):
		case found.has(objective):
			m.Objective = entry
		case !m.topic.Stated() && !isStageWord(entry.Text):
			m.topic = entry
		}
		return
	}
}

// isStageWord reports a value such as the one in "context: phase", which names a kind of work and no topic.
func isStageWord(text string) bool {
	match, ok := stages.Opens(text)
	return ok && match.End == len(text)
}

// sectionOnly returns the concepts that a heading introduces wherever it stands.
func sectionOnly(node *tree.Node) concepts {
	if node.Kind == tree.Section {
		return owner | objective
	}
	return 0
}

func (m *mapper) takeLists(found concepts, node *tree.Node, entries []handoff.Value) {
	switch {
	case found.has(nextStep | remaining):
		m.takeSteps(found, node, entries)
	case found.has(outlook):
		m.outlook = append(m.outlook, open(entries)...)
	}
	if found.has(running) {
		m.Running = append(m.Running, open(entries)...)
	}
	if found.has(completed) {
		m.Completed = append(m.Completed, entries...)
	}
	if found.has(blockers) {
		m.takeBlockers(found.has(risks|nextStep|remaining|outlook|running), node, entries)
	}
	for _, entry := range entries {
		switch {
		case prose.SaysNone(entry.Text):
		case found.has(criteria):
			criterion := handoff.Criterion{Value: entry, Element: entry.Node, Met: boxOf(entry.Node), MetNode: entry.Node}
			if criterion.Unmet() && isWaived(entry.Text) {
				criterion.Met = tree.NoBox
			}
			m.Criteria = append(m.Criteria, criterion)
		case found.has(evidence):
			m.Evidence = append(m.Evidence, handoff.Reference{Value: entry})
		case found.has(inputs):
			m.Inputs = append(m.Inputs, handoff.Reference{Value: entry})
		}
	}
}

func (m *mapper) takeSteps(found concepts, node *tree.Node, entries []handoff.Value) {
	if m.NextStepsNode == nil {
		m.NextStepsNode = node
	}
	steps := open(entries)
	switch {
	case found.has(nextStep) && !found.has(risks):
		if node.Kind != tree.Cell && foremost.In(splitCamelCase(node.Key)) {
			m.NextSteps = append(m.NextSteps, steps...)
		} else {
			m.otherSteps = append(m.otherSteps, steps...)
		}
		m.saysNoNextStep = m.saysNoNextStep || len(steps) == 0 && len(entries) > 0
	case len(steps) > 0:
		m.laterSteps = append(m.laterSteps, steps...)
	case len(entries) > 0 && !found.has(risks|blockers):
		m.Finished = entries[0]
	}
}

func (m *mapper) takeBlockers(tentative bool, node *tree.Node, entries []handoff.Value) {
	if m.BlockersNode == nil {
		m.BlockersNode = node
	}
	// What follows "None." is commentary.
	tentative = tentative || len(entries) > 0 && prose.SaysNone(entries[0].Text)
	for _, entry := range open(entries) {
		if !isDismissed(entry.Text) && entry.Text != "0" {
			blocker := handoff.Blocker{Value: entry, Tentative: tentative}
			if who := entry.Node.Get("owner"); who.IsText() {
				blocker.Owner = handoff.Value{Text: who.Text, Node: who}
			}
			m.Blockers = append(m.Blockers, blocker)
		}
	}
}

// isWaived reports a criterion that is struck out, or marked in an aside such as "(optional)".
func isWaived(criterion string) bool {
	match, ok := waived.Find(criterion)
	return strings.HasPrefix(criterion, "~~") || ok && (strings.HasSuffix(criterion[:match.Start], "(") || strings.HasSuffix(criterion[:match.Start], "— "))
}

func isDismissed(blocker string) bool {
	match, ok := dismissed.Find(blocker)
	return ok && !undoing.In(blocker[max(0, match.Start-12):match.Start])
}

func (m *mapper) takeSingles(found concepts, first handoff.Value) {
	field := first
	field.Text, _, _ = strings.Cut(field.Text, "\n")
	field.Text, _, _ = cutField(field.Text)
	field.Text = strings.Trim(field.Text, " *")
	set := func(when concepts, into *handoff.Value, value handoff.Value) {
		if found.has(when) && !into.Stated() && !prose.SaysNone(value.Text) {
			*into = value
		}
	}
	if strings.ContainsFunc(first.Text, unicode.IsLetter) {
		set(verdict, &m.verdict, first)
		set(owner, &m.Owner, field)
	}
	set(branch, &m.Branch, field)
	set(commit, &m.Commit, field)
	if !found.has(updated | dated | status) {
		return
	}
	// German "Stand" is either a date or a status.
	when := timeOf(field)
	if found.has(updated) && !m.Updated.Valid {
		m.Updated = when
	}
	if found.has(dated) && !timeOf(m.dated).Valid && (when.Valid || strings.ContainsAny(field.Text, "0123456789")) {
		m.dated = field
	}
	if first.Node.Parent == nil || first.Node.Key == "" || m.vocabulary.classify(first.Node.Key).has(status) || first.Node.Kind == tree.Section || first.Node.Kind == tree.Cell {
		set(status, &m.StatusText, field)
	}
}

func timeOf(value handoff.Value) handoff.Time {
	span, ok := stamp.Loose(value.Text)
	return handoff.Time{Value: value, Valid: ok, Earliest: span.Earliest, Latest: span.Latest}
}
