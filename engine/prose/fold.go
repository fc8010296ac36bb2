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
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return cases.Fold().String(norm.NFC.String(text))
		}
	}
	return strings.ToLower(text)
}

// Words splits a text into its folded words. Chinese, Japanese and Korean count by the character.
func Words(text string) []string {
	text = Fold(text)
	words := make([]string, 0, strings.Count(text, " ")+2)
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		end := i + size
		if isWord(r) {
			end = wordEnd(text, end)
		}
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			words = append(words, text[i:end])
		}
		i = end
	}
	if len(words) == 0 {
		return nil
	}
	return words
}

// folded reads one character in lower case and without its accents.
func folded(text string) (rune, int) {
	c := text[0]
	if c < utf8.RuneSelf && (len(text) == 1 || text[1] != firstAccentByte) {
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		return rune(c), 1
	}
	return foldedSlowly(text)
}

// firstAccentByte opens each combining accent in UTF-8.
const firstAccentByte = 0xCC

func foldedSlowly(text string) (rune, int) {
	// The plain letters for U+00E0 to U+00FF.
	const latin1 = "aaaaaa.ceeeeiiii.nooooo..uuuuy.y"
	r, size := utf8.DecodeRuneInString(text)
	for size+1 < len(text) && text[size] == firstAccentByte {
		size += 2
	}
	if r < firstIdeographic {
		r = unicode.ToLower(r)
	}
	switch {
	case r >= 'à' && r <= 'ÿ' && latin1[r-'à'] != '.':
		r = rune(latin1[r-'à'])
	case r == 'ё':
		r = 'е'
	case r == 'й': // as its decomposed form reads
		r = 'и'
	case r == '’':
		r = '\''
	}
	return r, size
}

// lowerWord maps each ASCII letter and digit to its lower case, and any other byte to 0.
var lowerWord = [256]byte{
	'0': '0', '1': '1', '2': '2', '3': '3', '4': '4', '5': '5', '6': '6', '7': '7', '8': '8', '9': '9',
	'A': 'a', 'B': 'b', 'C': 'c', 'D': 'd', 'E': 'e', 'F': 'f', 'G': 'g', 'H': 'h', 'I': 'i', 'J': 'j', 'K': 'k', 'L': 'l', 'M': 'm',
	'N': 'n', 'O': 'o', 'P': 'p', 'Q': 'q', 'R': 'r', 'S': 's', 'T': 't', 'U': 'u', 'V': 'v', 'W': 'w', 'X': 'x', 'Y': 'y', 'Z': 'z',
	'a': 'a', 'b': 'b', 'c': 'c', 'd': 'd', 'e': 'e', 'f': 'f', 'g': 'g', 'h': 'h', 'i': 'i', 'j': 'j', 'k': 'k', 'l': 'l', 'm': 'm',
	'n': 'n', 'o': 'o', 'p': 'p', 'q': 'q', 'r': 'r', 's': 's', 't': 't', 'u': 'u', 'v': 'v', 'w': 'w', 'x': 'x', 'y': 'y', 'z': 'z',
}

// Scripts from here on put no spaces around their words.
const firstIdeographic = 0x2E80

func isWord(r rune) bool {
	if r < utf8.RuneSelf {
		return lowerWord[byte(r)] != 0
	}
	return isForeignWord(r)
}

func isForeignWord(r rune) bool {
	isPunctuation := r >= '\u2000' && r <= '\u2070' // dashes and quotes are common, and the tables are slow
	return r < firstIdeographic && !isPunctuation && (unicode.IsLetter(r) || unicode.Is(unicode.Mn, r))
}

func wordEnd(text string, at int) int {
	for at < len(text) {
		length := (^chunkAt(text, at).wordBytes()).first()
		at += length
		if length == 8 {
			continue
		}
		if at == len(text) || text[at] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !isForeignWord(r) {
			break
		}
		at += size
	}
	return at
}

// IsInvisible reports a character of Unicode category C: a control, format, private-use or unassigned one.
func IsInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7F
	}
	return !unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Z)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
