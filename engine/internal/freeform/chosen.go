package freeform

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

// The lists of chosenMarks.
const (
	rankedFirst = iota
	isPreferred
)

var (
	chosenMarks  = prose.Named([]string{rankedFirst: "step.chosen", isPreferred: "step.preferred"}...)
	alternatives = prose.Named("step.alternative")
)

// bringChosenForward moves an entry such as "Option B (recommended)" to the front, if the list singles out just that one.
func (r stepReader) bringChosenForward() {
	entries := r.list.entries
	chosen := slices.IndexFunc(entries, r.isChosen)
	if chosen <= 0 || slices.ContainsFunc(entries[chosen+1:], r.isChosen) {
		return
	}
	first := entries[chosen]
	copy(entries[1:], entries[:chosen])
	entries[0] = first
}

func (r stepReader) isChosen(entry step) bool {
	line, _, _ := strings.Cut(entry.Text, "\n")
	match, ok := r.words(chosenMarks).Find(line)
	if !ok || !entry.isWork() || !standsApart(line, match) {
		return false
	}
	if r.words(alternatives).In(line) {
		return true
	}
	// A recommended step need not be the first, and numbers give an order whatever the ranks.
	return match.List == rankedFirst && !isNumbered(entry.Node)
}

// standsApart reports a match that is neither code nor part of a phrase, as in "the recommended settings" or "**not** recommended".
func standsApart(text string, match prose.Match) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text[:match.Start], " *_"))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[match.End:], " *_"))
	return !unicode.IsLetter(last) && !unicode.IsLetter(next) && !prose.InCode(text, match.Start)
}
