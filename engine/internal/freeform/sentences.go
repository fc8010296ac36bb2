package freeform

import (
	"iter"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// sentence is one that holds a phrase that was looked for.
type sentence struct {
	handoff.Value
	scope
	match prose.Match
}

func (s sentence) before() string { return s.Text[:s.match.Start] }

// sentences yields each sentence with one of the phrases, apart from those in the past.
func (m *mapper) sentences(phrases *prose.Phrases) iter.Seq[sentence] {
	return func(yield func(sentence) bool) {
		for _, at := range m.statements {
			node := at.node
			if at.isPast || node.Kind == tree.Cell || node.Parent.Kind == tree.Quote && !at.top {
				continue
			}
			for start, text := range m.languages.Sentences(node.Text) {
				match, ok := m.words(phrases).Find(text)
				if !ok || m.languages.IsSlot(text) {
					continue
				}
				value := handoff.Value{Text: text, Node: node.Part(start, start+len(text))}
				if !yield(sentence{value, at.scope, match}) {
					return
				}
			}
		}
	}
}

// firstSentence returns the first sentence of a text.
func (m *mapper) firstSentence(text string) string {
	for _, first := range m.languages.Sentences(text) {
		return first
	}
	return ""
}
