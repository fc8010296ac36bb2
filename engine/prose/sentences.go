package prose

import (
	"iter"
	"strings"
	"unicode"
)

// Sentences yields the offset and the text of each sentence, with its closing mark and without the space around it.
// A sentence ends at "。", or at ".", "!" or "?" before white space. A line end alone does not end one.
func Sentences(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for rest := text; ; {
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
			if rest == "" {
				return
			}
			length := sentenceLength(rest)
			if !yield(len(text)-len(rest), strings.TrimSpace(rest[:length])) {
				return
			}
			rest = rest[length:]
		}
	}
}

func sentenceLength(text string) int {
	const fullStop = "。"
	for i := range len(text) {
		switch text[i] {
		case '.', '!', '?':
			if i+1 < len(text) && text[i+1] <= ' ' {
				return i + 1
			}
		case fullStop[0]:
			if strings.HasPrefix(text[i:], fullStop) {
				return i + len(fullStop)
			}
		}
	}
	return len(text)
}
