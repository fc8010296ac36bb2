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

var (
	retractions = prose.Named("step.retraction")
	halting     = prose.Named("sentence.halted")
	stuckWords  = prose.Named("state.stuck")
)

// heedHalt keeps a step from being offered as the start where the handoff says that it is blocked, or called off.
func (m *mapper) heedHalt() {
	if m.start == nil || !m.infers {
		return
	}
	if said := m.statedHalt(); said.Stated() && !m.FirmBlocker().Stated() {
		m.addHold(said)
	}
	if m.Unsure {
		return
	}
	holder, mark := m.markOf(m.start)
	switch said := m.haltIn(mark); {
	// After a finished step, "blocked by step 1" is a mark that nobody took off.
	case said.has(stuck|held) && (!m.start.followsDone || !strings.ContainsAny(mark, digits)):
		m.addHold(holder)
	case said.has(cancelled) || m.isRetracted(m.start):
		m.Unsure, m.Passages = true, m.passagesAt([]*candidate{m.start})
	}
}

// addHold takes the place of a tentative blocker with the same words.
func (m *mapper) addHold(hold handoff.Value) {
	m.Blockers = slices.DeleteFunc(m.Blockers, func(other handoff.Blocker) bool { return other.Node.Range.Overlaps(hold.Node.Range) })
	m.Blockers = append(m.Blockers, handoff.Blocker{Value: hold, Owner: m.ownerOf(hold)})
}

// statedHalt returns "We are blocked on the key" where it opens a paragraph, or the reason beside "blocked: true".
func (m *mapper) statedHalt() handoff.Value {
	if flag := m.flagOf(m.file.Data(), stuckWords); flag != nil && isTrue(flag) {
		if reason := m.statedReason(); reason.Stated() {
			return reason
		}
		return memberText(flag)
	}
	for _, at := range m.statements {
		if at.isPast || at.node.Kind != tree.Paragraph || at.within.has(completed|resolved|blockers) {
			continue
		}
		if _, opens := m.words(halting).Opens(at.node.Text); opens && !m.isDismissed(at.node.Text) {
			return statement(at.node)
		}
	}
	return handoff.Value{}
}

// markOf returns a mark such as "blocked: no key", and the step or the detail of it that has it. Without one, both are empty.
func (m *mapper) markOf(step *candidate) (holder handoff.Value, mark string) {
	const reach = 300
	text := strings.ReplaceAll(step.Text[:min(len(step.Text), reach)], " - ", "—")
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("()[]|—–（）", r) }) {
		if m.haltIn(strings.TrimSpace(part)) != 0 && !m.isDismissed(text) {
			return step.Value, strings.TrimSpace(part)
		}
	}
	for _, detail := range step.Node.Children {
		mark, holder = detail.Statement(), statement(detail)
		if m.vocabulary.classify(detail.Key).has(status) {
			mark, holder = detail.Text, step.Value
		}
		isOwnLine := detail.Kind == tree.Item && detail.Box == tree.NoBox || detail.Kind == tree.Paragraph || detail.Kind == tree.String
		if isOwnLine && m.haltIn(mark) != 0 && m.isOpenBlocker(statement(detail)) {
			return holder, mark
		}
	}
	return handoff.Value{}, ""
}

// haltIn tells "Blocked on legal" and "cancelled" from "Blocked users page" and "blocked, open or done".
func (m *mapper) haltIn(mark string) state {
	match, ok := m.words(states.phrases).Opens(mark)
	if !ok || strings.Contains(mark[:match.Start], "`") {
		return 0
	}
	said, rest := states.means(match)&(stuck|held|cancelled), strings.TrimLeft(mark[match.End:], "* ")
	_, hasSequel := m.words(haltSequels).Opens(rest)
	switch {
	case !hasWords(rest), strings.HasPrefix(rest, ":"), said != cancelled && m.words(hindered).In(mark):
		return said
	case said != stuck && (hasSequel || strings.HasPrefix(rest, ",")):
		return said
	}
	return 0
}

// isRetracted reports a paragraph by a step's list, such as "Do none of these until Friday" or "Ignore the steps above".
func (m *mapper) isRetracted(step *candidate) bool {
	section := cmp.Or(step.under.list, step.under).heading().node
	return slices.ContainsFunc(section.Children, func(node *tree.Node) bool {
		return node.Kind == tree.Paragraph && m.words(retractions).In(node.Statement())
	})
}
