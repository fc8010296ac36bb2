package freeform

import (
	"cmp"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	holders       = prose.Named("blocker.owner")
	mixing        = prose.Named("blocker.mixing")
	people        = prose.Named("blocker.person")
	blockerLabels = prose.Named("label.blockers")
)

func (m *mapper) addBlockers(b *block, entries []handoff.Value) {
	m.BlockersNode = cmp.Or(m.BlockersNode, b.node)
	// What follows "None." is commentary.
	tentative := !m.isPlain(b) || m.isOfOneTask(b) || len(entries) > 0 && m.deniesBlockers(entries[0].Text) && !m.takesDenialBack(entries[0].Text)
	for _, entry := range entries {
		if isOpen := m.isOpenBlocker(entry); isOpen || m.hasProviso(entry.Text) {
			m.Blockers = append(m.Blockers, handoff.Blocker{Value: entry, Owner: m.ownerOf(entry), Tentative: tentative || !isOpen})
		}
	}
}

// isPlain reports a label that introduces blockers and nothing else: "Remaining blockers", but not "Risks / blockers".
func (m *mapper) isPlain(b *block) bool {
	others := without(m.words(blockerLabels), splitCamelCase(b.label))
	isJoined := strings.ContainsAny(others, "/&+,、・／") || m.words(mixing).In(others)
	namesOthers := hasWord(others) && m.vocabulary.classify(others) != blockers && !m.vocabulary.teaches(b.label)
	return m.placed[b.node] || !b.says.has(risks|nextStep) && (!isJoined || !namesOthers)
}

// isOfOneTask reports a label such as "Blocked by" that belongs to one entry of a list or a plan. The other work may go on.
func (m *mapper) isOfOneTask(b *block) bool {
	parent := b.node.Parent
	switch {
	case b.top:
		return false
	case parent.Kind == tree.Section && b.node.Kind != tree.Section:
		return b.within.has(openWork) && !m.heading(parent).says.has(openWork)
	case parent.Kind == tree.Item:
		return parent.Text != ""
	}
	return parent.Kind == tree.Object && parent.Parent != nil && parent.Parent.Kind == tree.Array
}

// addHumanActions takes for blockers what a list in data leaves to a person, and marks as blocking.
func (m *mapper) addHumanActions() {
	for _, b := range m.blocks {
		action := b.node.Parent
		isFlag := b.node.Kind == tree.Bool && !b.isPast && !b.within.has(blockers) && b.node == m.flagOf(action, blockingKeys)
		if !isFlag || !isTrue(b.node) || action.Parent == nil || !m.words(people).In(splitCamelCase(action.Parent.Key)) {
			continue
		}
		if entry := m.objectText(action); entry.Stated() && m.boxOf(action) != tree.Checked {
			m.BlockersNode = cmp.Or(m.BlockersNode, action.Parent)
			m.Blockers = append(m.Blockers, handoff.Blocker{Value: entry, Owner: m.ownerOf(entry)})
		}
	}
}

// ownerOf finds a blocker's owner in a key, a column or an item under it, or in its own words: "No quota (owner: @ops)".
func (m *mapper) ownerOf(blocker handoff.Value) handoff.Value {
	node := blocker.Node
	parts := node.Children
	if node.Kind == tree.Cell {
		parts = node.Parent.Children
	}
	for _, part := range parts {
		isText := part.IsText() || part.Kind > tree.Section
		if isText && m.isContent(part.Text) && (m.words(holders).In(part.Key) || m.vocabulary.classify(part.Key).has(owner)) {
			return textOf(part)
		}
	}
	for match := range m.words(holders).All(blocker.Text) {
		if name := nameAfter(blocker.Text[match.End:]); name != "" {
			return spanOf(node, name)
		}
	}
	return handoff.Value{}
}

// nameAfter returns the name in a text such as ": the ops team) and more", or in " @ops, since Monday".
func nameAfter(text string) string {
	text = strings.TrimLeft(text, " *")
	rest := strings.TrimLeft(text, ":：=")
	if rest == text && !strings.HasPrefix(text, "@") {
		return ""
	}
	if end := strings.IndexAny(rest, ")）];,，。|—\n"); end >= 0 {
		rest = rest[:end]
	}
	rest, _, _ = strings.Cut(rest, ". ")
	return strings.Trim(rest, " *.")
}

// spanOf returns a text with its last place in a node's source, or with the node where that spells it otherwise.
func spanOf(node *tree.Node, text string) handoff.Value {
	at := strings.LastIndex(node.Raw(), text)
	if at < 0 {
		return handoff.Value{Text: text, Node: node}
	}
	at += node.Range.Start
	return handoff.Value{Text: text, Node: node.Span(tree.Range{Start: at, End: at + len(text)})}
}

// inferBlocker finds why the work is blocked where no list says: in the status itself, or in a sentence.
func (m *mapper) inferBlocker() {
	const shortest = 8
	said := m.StatusText
	match, _ := m.words(states.phrases).Find(said.Text)
	rest := said.Text[match.End:]
	reason := said
	if !m.readState(said.Text).has(held) && (len(rest) < shortest || !m.isContent(rest)) {
		reason = m.statedReason()
	}
	if reason.Stated() {
		m.Blockers = append(m.Blockers, handoff.Blocker{Value: reason, Owner: m.ownerOf(reason)})
	}
}

func (m *mapper) statedReason() handoff.Value {
	hinders := func(sentence string) bool { return m.words(hindered).In(sentence) && !m.languages.SaysNone(sentence) }
	if sentence := m.findSentence(0, hinders); sentence.Stated() {
		return sentence
	}
	for node := range m.file.Root.All() {
		if !m.words(reasons).In(node.Key) {
			continue
		}
		if entries, _ := m.entriesOf(&block{node: node, own: textOf(node)}); len(entries) > 0 {
			return entries[0]
		}
	}
	if !m.StatusText.Stated() {
		return handoff.Value{}
	}
	// The paragraph right after the status may speak of a lack.
	if after := following(m.StatusText.Node, 1); len(after) > 0 && after[0].Kind == tree.Paragraph && after[0].Key == "" && m.words(lacking).In(after[0].Text) {
		return statement(after[0])
	}
	return handoff.Value{}
}
