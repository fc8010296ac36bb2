// Package shell runs a user's command line, and spells text so that a POSIX shell takes it as one word and runs none of it.
package shell

import (
	"strings"
	"unicode"
)

// Path spells a path for the user to paste. It is quoted only if it must be, and is never taken for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if strings.ContainsFunc(path, needsQuotes) {
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	return path
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-:", r)
}
