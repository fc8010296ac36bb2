package freeform

import "github.com/handofflint/handofflint/engine/prose"

// meaning ties a named list of phrases to what they say.
type meaning[T any] struct {
	list  string
	means T
}

// lexicon looks for several lists at once. Where two hold the same phrase, the earlier one wins.
type lexicon[T any] struct {
	lists   []meaning[T]
	phrases *prose.Phrases
}

func newLexicon[T any](lists []meaning[T]) lexicon[T] {
	var names []string
	for _, entry := range lists {
		names = append(names, entry.list)
	}
	return lexicon[T]{lists, prose.Named(names...)}
}

// means returns what a match of the lexicon's phrases says.
func (l lexicon[T]) means(match prose.Match) T { return l.lists[match.List].means }
