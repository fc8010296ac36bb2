package freeform

import (
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// findSentence returns the first sentence that counts, apart from those in the past or under some labels.
func (m *mapper) findSentence(except concepts, counts func(sentence string) bool) (found handoff.Value) {
	for _, at := range m.statements {
		if !found.Stated() && !at.isPast && !at.within.has(except) && at.node.Kind != tree.Cell && (at.top || at.node.Parent.Kind != tree.Quote) {
			found = m.sentenceOf(at.node, counts)
		}
	}
	return found
}

func (m *mapper) sentenceOf(node *tree.Node, counts func(sentence string) bool) handoff.Value {
	for start, text := range m.languages.Sentences(node.Text) {
		if counts(text) && !m.languages.IsSlot(text) {
			return handoff.Value{Text: text, Node: node.Part(start, start+len(text))}
		}
	}
	return handoff.Value{}
}
