package prose

import (
	"iter"
	"slices"
	"strings"
	"unicode"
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

// sentenceEnds yields the offset after each sentence. The last is the end of the text.
func (l *Languages) sentenceEnds(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		yieldBetween := func(from, to int) bool {
			for at := from; at < to; at++ {
				if !opensMark[text[at]] {
					continue
				}
				size := l.closingMark(text, at)
				if size > 0 && !yield(at+size) {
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

// opensMark holds the first byte of each closing mark.
var opensMark = [256]bool{'.': true, '!': true, '?': true, 0xE3: true}

// closingMark returns the size of the mark that ends a sentence at an offset, or 0.
func (l *Languages) closingMark(text string, at int) int {
	const fullStop = "。"
	switch text[at] {
	case '.', '!', '?':
		beforeSpace := at+1 < len(text) && text[at+1] <= ' '
		if beforeSpace && !l.goesOnAfter(text[:at+1]) {
			return 1
		}
	case fullStop[0]:
		if strings.HasPrefix(text[at:], fullStop) {
			return len(fullStop)
		}
	}
	return 0
}

// goesOnAfter reports whether a text ends in an ellipsis or an abbreviation.
func (l *Languages) goesOnAfter(text string) bool {
	return strings.HasSuffix(text, "..") || slices.ContainsFunc(l.Extend(abbreviations).Entries(), func(word string) bool {
		before, ok := strings.CutSuffix(text, word)
		return ok && (before == "" || lowerWord[before[len(before)-1]] == 0)
	})
}
