package freeform

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

var chosenMarks = prose.Named("step.chosen")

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

// isChosen wants the mark to stand apart, as "the recommended settings" singles nothing out.
func (r stepReader) isChosen(entry step) bool {
	line, _, _ := strings.Cut(entry.Text, "\n")
	match, ok := r.words(chosenMarks).Find(line)
	if !ok || !entry.isWork() {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(line[:match.Start], " "))
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(line[match.End:], " "))
	return !unicode.IsLetter(last) && !unicode.IsLetter(next)
}
