package prose

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var abbreviations = Named("sentence.abbreviation")

// Sentences yields the offset and the text of each sentence, with its closing mark and without the space around it.
//
// A sentence ends at "。", or at ".", "!" or "?" before white space. It does not end at a line end
// alone, inside a code span, at an ellipsis, or at an abbreviation such as "e.g.".
func Sentences(text string) iter.Seq2[int, string] { return (*Languages)(nil).Sentences(text) }

// Sentences is like the function [Sentences], in these languages.
func (l *Languages) Sentences(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		for end := range l.sentenceEnds(text) {
			sentence := strings.TrimLeftFunc(text[start:end], unicode.IsSpace)
			if sentence != "" && !yield(end-len(sentence), strings.TrimSpace(sentence)) {
				return
			}
			start = end
		}
	}
}

// FirstSentence returns the first of [Sentences], or nothing.
func FirstSentence(text string) string { return (*Languages)(nil).FirstSentence(text) }

// FirstSentence is like the function [FirstSentence], in these languages.
func (l *Languages) FirstSentence(text string) string {
	for _, first := range l.Sentences(text) {
		return first
	}
	return ""
}

// sentenceEnds yields the offset after each sentence. The last is the end of the text.
func (l *Languages) sentenceEnds(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		yieldBetween := func(from, to int) bool {
			for i, r := range text[from:to] {
				end := from + i + utf8.RuneLen(r)
				mayEnd := (r == '.' || r == '!' || r == '?') && end < len(text) && text[end] <= ' '
				if (r == '。' || mayEnd && !l.goesOnAfter(text[:end])) && !yield(end) {
					return false
				}
			}
			return true
		}
		from := 0
		for span := range CodeSpans(text) {
			if !yieldBetween(from, span.Start) {
				return
			}
			from = span.End
		}
		if yieldBetween(from, len(text)) {
			yield(len(text))
		}
	}
}

// goesOnAfter reports whether a text ends in an ellipsis or an abbreviation.
func (l *Languages) goesOnAfter(text string) bool {
	return strings.HasSuffix(text, "..") || slices.ContainsFunc(l.Extend(abbreviations).Entries(), func(word string) bool {
		before, ok := strings.CutSuffix(text, word)
		last, _ := utf8.DecodeLastRuneInString(before)
		return ok && (last >= utf8.RuneSelf || !isWord(last))
	})
}
