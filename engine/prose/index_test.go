package prose

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// findSlowly tries every phrase at every place, without keys.
func findSlowly(phrases []phrase, text string) (best Match) {
	first := true
	for at := skipPunctuation(text, 0); at < len(text) && best.End == 0; at = skipPunctuation(text, at) {
		for _, entry := range phrases {
			end := entry.matchAt(text, at)
			if end > best.End && (first || entry.anchor == 0) {
				best = Match{at, end, int(entry.list)}
			}
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		first = first && !unicode.IsLetter(r)
		at += size
		if isWord(r) {
			at = wordEnd(text, at)
		}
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
			// The filler moves a phrase across the borders of the blocks in which a text is scanned.
			filler := strings.Repeat("z zz zzzzzzzzz, ", 9)[:random.IntN(2)*random.IntN(140)]
			text := filler + spell(4) + strings.Trim(lists[random.IntN(len(lists))], "^=*") + spell(4)
			got, found := set.Find(text)
			if want := findSlowly(set.index.phrases, text); got != want {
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
