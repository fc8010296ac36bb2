package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which two texts count as the same: trimmed, in NFC and case-folded.
func Fold(text string) string {
	text = strings.TrimSpace(text)
	if utf8.RuneCountInString(text) == len(text) {
		return strings.ToLower(text) // nearly every word comes here, and package cases would copy each twice
	}
	return cases.Fold().String(norm.NFC.String(text))
}

// Words splits a text into its folded words. Chinese, Japanese and Korean count by the character.
func Words(text string) []string {
	text = norm.NFC.String(text)
	var words []string
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		end := max(at+size, wordEnd(text, at))
		if isLetterOrDigit(r) {
			words = append(words, Fold(text[at:end]))
		}
		at = end
	}
	return words
}

// foldedRune reads one character in lower case and without its accents.
func foldedRune(text string) (rune, int) {
	const unaccented = "aaaaaa.ceeeeiiii.nooooo..uuuuy.y" // for "à" to "ÿ"
	r, size := utf8.DecodeRuneInString(text)
	for size+1 < len(text) && text[size] == "\u0300"[0] { // as each accent starts in UTF-8
		size += 2
	}
	if r < firstIdeographic {
		r = unicode.ToLower(r)
	}
	switch {
	case r < 'à':
		return r, size
	case r <= 'ÿ' && unaccented[r-'à'] != '.':
		r = rune(unaccented[r-'à'])
	case r == 'ё':
		r = 'е'
	case r == 'й': // as its decomposed form reads
		r = 'и'
	case r == '’':
		r = '\''
	}
	return r, size
}

// Scripts from here on put no spaces around their words.
const firstIdeographic = 0x2E80

// isWord reports a character of a word, in a script that sets its words apart.
func isWord(r rune) bool {
	return isASCIIWord(r) || r >= utf8.RuneSelf && r < firstIdeographic && (unicode.IsLetter(r) || unicode.Is(unicode.Mn, r))
}

func isASCIIWord(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

func wordEnd(text string, at int) int {
	for at < len(text) && isASCIIWord(rune(text[at])) {
		at++
	}
	if at == len(text) || text[at] < utf8.RuneSelf {
		return at
	}
	return len(text) - len(strings.TrimLeftFunc(text[at:], isWord))
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsInvisible reports a character of Unicode category C: a control, format, private-use or unassigned one.
func IsInvisible(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Z, r) }
