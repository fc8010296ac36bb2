package freeform

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

var (
	workWords = prose.Named("goal.work")
	// titleWords holds what any handoff's title may have.
	titleWords = prose.Named("goal.title_word", "file.handoff",
		"month.january", "month.february", "month.march", "month.april", "month.may", "month.june",
		"month.july", "month.august", "month.september", "month.october", "month.november", "month.december")
)

// titleProper drops an opening such as "Session handoff:".
func (m *mapper) titleProper(title string) string {
	label, start, end := cutTitle(title)
	if start < end && m.ownWords(label) == 0 && !strings.ContainsAny(title[len(label):start], "(（") {
		return strings.Trim(title[start:], " *")
	}
	return strings.Trim(title, " *")
}

// withoutTitleWords returns a text with spaces in place of the words that any handoff's title may have.
func (m *mapper) withoutTitleWords(text string) string {
	const reach = 200
	return without(m.words(titleWords), text[:min(len(text), reach)])
}

// ownWords counts the words that are not in every title, nor numbers or ids. Three ideographs count as a word.
func (m *mapper) ownWords(text string) int {
	const ideographsToWord = 3
	words, ideographs := 0, 0
	for _, word := range prose.Words(m.withoutTitleWords(text)) {
		first, _ := utf8.DecodeRuneInString(word)
		switch {
		case first > unicode.MaxASCII && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			ideographs++
		case len(word) > 1 && !strings.ContainsAny(word, digits):
			words++
		}
	}
	return words + (ideographs+1)/ideographsToWord
}

func (m *mapper) namesWork(title string) bool {
	own := m.withoutTitleWords(title)
	return m.words(workWords).In(own) || m.isAction(own) && m.ownWords(title) > 2
}
