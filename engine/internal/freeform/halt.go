package freeform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file has what a step, or the text around its list, says against starting on it.

var retractions = prose.Named("step.retraction")

// heedHalt keeps a step that is marked as blocked or called off from being offered as the start.
func (m *mapper) heedHalt() {
	if m.start == nil || m.Unsure || !m.infers {
		return
	}
	mark, said := m.haltOf(m.start)
	// After a finished step, "blocked by the import" may be a mark that nobody took off.
	if said.has(stuck|held) && !m.start.followsDone {
		m.Blockers = slices.DeleteFunc(m.Blockers, func(other handoff.Blocker) bool { return other.Node.Range.Overlaps(mark.Node.Range) })
		m.Blockers = append(m.Blockers, handoff.Blocker{Value: mark, Owner: m.ownerOf(mark)})
	} else if said.has(cancelled) || m.isRetracted(m.start) {
		m.Unsure, m.Passages = true, m.passagesAt([]*candidate{m.start})
	}
}

// haltOf returns the step or the detail of it that has a mark such as "(blocked: no key)", and what that says.
func (m *mapper) haltOf(step *candidate) (handoff.Value, state) {
	if said := m.markedHalt(step.Text); said != 0 {
		return step.Value, said
	}
	for _, detail := range step.Node.Children {
		text := detail.Statement()
		if m.vocabulary.classify(detail.Key).has(status) {
			text = detail.Text
		}
		isOwnLine := detail.Kind == tree.Item && detail.Box == tree.NoBox || detail.Kind == tree.Paragraph
		if said := m.openingHalt(text); said != 0 && isOwnLine && m.isOpenBlocker(statement(detail)) {
			return statement(detail), said
		}
	}
	return handoff.Value{}, 0
}

// markedHalt reads the start of a text, and each part that a bracket, a dash or a cell's border sets apart.
func (m *mapper) markedHalt(text string) state {
	const reach = 300
	text = strings.ReplaceAll(text[:min(len(text), reach)], " - ", "—")
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("()[]|—–（）", r) }) {
		if said := m.openingHalt(part); said != 0 && !m.isDismissed(text) {
			return said
		}
	}
	return 0
}

// openingHalt tells "Blocked on legal" and "cancelled" from "Blocked users page" and "blocked, open or done".
func (m *mapper) openingHalt(text string) state {
	match, ok := m.words(states.phrases).Opens(text)
	if !ok || strings.Contains(text[:match.Start], "`") {
		return 0
	}
	rest := strings.TrimLeft(text[match.End:], "* ")
	_, hasSequel := m.words(haltSequels).Opens(rest)
	if states.means(match) == stuck {
		hasSequel = m.words(hindered).In(text) // "Stalled in the night" names work to take up again
	}
	if !hasSequel && hasWords(rest) && !strings.HasPrefix(rest, ":") {
		return 0
	}
	return states.means(match) & (stuck | held | cancelled)
}

// isRetracted reports a paragraph by a step's list, such as "Do none of these until Friday" or "Ignore the steps above".
func (m *mapper) isRetracted(step *candidate) bool {
	section := cmp.Or(step.under.list, step.under).heading().node
	return slices.ContainsFunc(section.Children, func(node *tree.Node) bool {
		return node.Kind == tree.Paragraph && m.words(retractions).In(node.Statement())
	})
}
