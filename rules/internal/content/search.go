package content

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/tree"
)

// occurrences yields each offset of a part in a text.
func occurrences(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for offset := 0; ; offset += len(part) {
			at := strings.Index(text[offset:], part)
			offset += at
			if at < 0 || !yield(offset) {
				return
			}
		}
	}
}

// inName reports whether the byte at an offset could be part of a file name or an identifier.
func inName(text string, at int) bool {
	if at < 0 || at >= len(text) || text[at] >= utf8.RuneSelf {
		return false
	}
	return unicode.IsLetter(rune(text[at])) || unicode.IsDigit(rune(text[at])) || strings.ContainsRune("-_/]", rune(text[at]))
}

func lastNode(file *tree.File) *tree.Node {
	last := file.Root
	for len(last.Children) > 0 {
		last = last.Children[len(last.Children)-1]
	}
	return last
}
