// Package shell runs a user's command line, and spells text so that a POSIX shell takes it as one word and runs none of it.
package shell

import (
	"strings"
	"unicode"
)

// Quote puts a text in single quotes.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Path spells a path for the user to paste. It is quoted only if it must be, and is never taken for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if strings.ContainsFunc(path, needsQuotes) {
		return Quote(path)
	}
	return path
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-:", r)
}
