package prose

import (
	"strings"
	"unicode"
)

// Terms is like [Words], but also keeps each sign that changes the meaning, so
// that "C++" differs from "C#", and "< 5" from "> 5". Punctuation and markup are dropped.
func Terms(text string) []string {
	var terms []string
	start, before := 0, ' '
	for i, r := range text {
		end := i + len(string(r))
		if !isWord(r) && end <= len(text) && isSign(before, r, text[end:]) {
			terms, start = append(append(terms, Words(text[start:i])...), text[i:end]), end
		}
		if r != '\\' { // a Markdown escape
			before = r
		}
	}
	return append(terms, Words(text[start:])...)
}

func isSign(before, r rune, after string) bool {
	number := after != "" && after[0] >= '0' && after[0] <= '9'
	switch r {
	case '#':
		return unicode.IsLetter(before) && !number
	case '-':
		return before == ' ' && number
	case '!':
		return strings.HasPrefix(after, "=")
	}
	return r == '%' || unicode.In(r, unicode.Sm, unicode.Sc)
}
