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
	text = text[:min(len(text), reach)]
	var own strings.Builder
	covered := 0
	for match := range m.words(titleWords).All(text) {
		own.WriteString(text[covered:match.Start] + " ")
		covered = match.End
	}
	return own.String() + text[covered:]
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

// hasLowerCaseWords tells "seat maps" from "Seat Maps" and "seat-maps", which may be names.
func (m *mapper) hasLowerCaseWords(title string) bool {
	count := 0
	for word := range strings.FieldsSeq(m.withoutTitleWords(title)) {
		if len(word) > 2 && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
			count++
		}
	}
	return count > 0 && len(strings.Fields(m.withoutTitleWords(title))) > 1
}
