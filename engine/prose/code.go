package prose

import (
	"iter"
	"strings"
)

// CodeSpan is the place of some text between backticks.
type CodeSpan struct {
	Start, End int    // with the backticks
	CodeStart  int    // after those that open it
	Code       string // without them
}

// CodeSpans yields the code spans of a text from left to right. As in Markdown, a run of
// backticks is closed by the next run of the same length, and is plain text if there is none.
func CodeSpans(text string) iter.Seq[CodeSpan] {
	// Each length of run can cost one search to the end of the text, so the lengths are limited.
	const longestRun = 16
	return func(yield func(CodeSpan) bool) {
		start, end := nextBackticks(text, 0)
		for start < end {
			if end-start <= longestRun {
				span, closed := closeSpan(text, start, end)
				if closed && !yield(span) {
					return
				}
				end = max(end, span.End)
			}
			start, end = nextBackticks(text, end)
		}
	}
}

// InCode reports whether an offset of a text lies in a code span.
func InCode(text string, offset int) bool {
	for span := range CodeSpans(text) {
		if offset < span.End {
			return offset >= span.Start
		}
	}
	return false
}

// closeSpan returns the span that the backticks from start to codeStart open.
func closeSpan(text string, start, codeStart int) (CodeSpan, bool) {
	codeEnd, end := nextBackticks(text, codeStart)
	for codeEnd < end {
		if end-codeEnd == codeStart-start {
			return CodeSpan{Start: start, End: end, CodeStart: codeStart, Code: text[codeStart:codeEnd]}, true
		}
		codeEnd, end = nextBackticks(text, end)
	}
	return CodeSpan{}, false
}

// nextBackticks returns the place of the next run of backticks, which is empty if there is none.
func nextBackticks(text string, from int) (start, end int) {
	distance := strings.IndexByte(text[from:], '`')
	if distance < 0 {
		return len(text), len(text)
	}
	start = from + distance
	return start, len(text) - len(strings.TrimLeft(text[start:], "`"))
}
