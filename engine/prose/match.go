package prose

import (
	"strings"
	"unicode"
)

// phrase is one entry of a list.
type phrase struct {
	text string // in an index, only what follows its key
	next int32  // in an index, the number of the next phrase that has its key
	list int32

	opensWithWord bool
	opening       bool // "^" or "=": no letter may stand before it
	whole         bool // "=": nor any word after it
	prefix        bool // "*": its last word may go on
}

func parsePhrase(entry string, list int) phrase {
	p := phrase{list: int32(list), opening: entry[0] == '^' || entry[0] == '=', whole: entry[0] == '='}
	if p.opening {
		entry = entry[1:]
	}
	p.text, p.prefix = strings.CutSuffix(entry, "*")
	return p
}

// matchRest returns where the phrase ends in a text that has its key up to an offset, or 0 if the rest differs.
func (p *phrase) matchRest(text string, at int) int {
	inWord := p.opensWithWord
	for rest := p.text; rest != ""; {
		want, wantSize := foldedRune(rest)
		rest = rest[wantSize:]
		if want == ' ' {
			afterGap := len(text) - len(strings.TrimLeftFunc(text[at:], isGap))
			// The space may be left out after a sign, and in a script that does without.
			if afterGap == at && inWord {
				return 0
			}
			at = afterGap
			continue
		}
		got, size := foldedRune(text[at:])
		if size == 0 || got != want {
			return 0
		}
		at, inWord = at+size, isWord(got)
	}
	if end := wordEnd(text, at); p.prefix {
		at = end
	} else if end > at && inWord {
		return 0
	}
	if p.whole && strings.ContainsFunc(text[at:], isLetterOrDigit) {
		return 0
	}
	return at
}

func isGap(r rune) bool { return r == '_' || r == '-' || r == '*' || unicode.IsSpace(r) }
