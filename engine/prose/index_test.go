package prose

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// findSlowly tries each phrase whole at every place, without keys.
func findSlowly(lists []string, text string) (best Match) {
	isFirst := true
	for at := 0; at < len(text) && best.End == 0; {
		r, size := utf8.DecodeRuneInString(text[at:])
		for list, entry := range lists {
			if entry == "" {
				continue
			}
			p := parsePhrase(entry, list)
			mayStart := (isWord(r) || r >= utf8.RuneSelf) && (isFirst || !p.opening) && p.text != ""
			if end := p.matchRest(text, at); mayStart && end > best.End {
				best = Match{at, end, list}
			}
		}
		at, isFirst = max(at+size, wordEnd(text, at)), isFirst && !unicode.IsLetter(r)
	}
	return best
}

func TestIndexMissesNoPhrase(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "B", "go", "stop", "longword", "7", "é", "e\u0301", "Я", "次", "の", "✅", " ", " ", " go", "-", "/", "'", "’"}
	spell := func(most int) string {
		var text strings.Builder
		for range 1 + random.IntN(most) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	matches := 0
	for range 300 {
		lists := make([]string, 8)
		for i := range lists {
			anchor, stem := []string{"", "", "^", "="}[random.IntN(4)], []string{"", "*"}[random.IntN(2)]
			lists[i] = anchor + strings.TrimSpace(spell(4)) + stem
		}
		set := NewPhrases(lists...)
		for range 50 {
			text := spell(4) + strings.Trim(lists[random.IntN(len(lists))], "^=*") + spell(4)
			got, found := set.Find(text)
			if want := findSlowly(lists, text); got != want {
				t.Fatalf("%q in %q: got %v, want %v", lists, text, got, want)
			}
			if found {
				matches++
			}
		}
	}
	if matches < 1000 {
		t.Errorf("only %d texts held a phrase, which tests too little", matches)
	}
}
