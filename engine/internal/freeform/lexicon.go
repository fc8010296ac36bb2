package freeform

import (
	"sync"

	"github.com/handofflint/handofflint/engine/prose"
)

// meaning ties a named list of phrases to what they say.
type meaning[T any] struct {
	list  string
	means T
}

// lexicon looks for several lists at once. Where two hold the same phrase, the earlier one wins.
type lexicon[T any] struct {
	lists []meaning[T]
	once  sync.Once
	built *prose.Phrases
}

func (l *lexicon[T]) phrases() *prose.Phrases {
	l.once.Do(func() {
		names := make([]string, len(l.lists))
		for i, entry := range l.lists {
			names[i] = entry.list
		}
		l.built = prose.Named(names...)
	})
	return l.built
}

// means returns what a match of the lexicon's phrases says.
func (l *lexicon[T]) means(match prose.Match) T { return l.lists[match.List].means }
