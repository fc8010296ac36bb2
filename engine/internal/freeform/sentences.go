package freeform

import (
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// findSentence returns the first sentence outside the past that has one of the phrases, and counts. The phrase starts at the offset.
func (m *mapper) findSentence(phrases *prose.Phrases, counts func(sentence string, offset int, within concepts) bool) handoff.Value {
	for _, at := range m.statements {
		node := at.node
		if at.isPast || node.Kind == tree.Cell || node.Parent.Kind == tree.Quote && !at.top {
			continue
		}
		for start, text := range m.languages.Sentences(node.Text) {
			if match, ok := m.words(phrases).Find(text); ok && !m.languages.IsSlot(text) && counts(text, match.Start, at.within) {
				return handoff.Value{Text: text, Node: node.Part(start, start+len(text))}
			}
		}
	}
	return handoff.Value{}
}

func (m *mapper) firstSentence(text string) string {
	for _, first := range m.languages.Sentences(text) {
		return first
	}
	return ""
}
