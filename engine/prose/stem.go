package prose

import (
	"cmp"
	"strings"
	"sync"
)

var (
	endings        = Named("stem.ending")
	irregularForms = Named("stem.irregular")
)

// Stem returns a form that the tenses and the plural of a word share, so that "copies" meets
// "copied", and "wrote" meets "writing". A stem is for comparing, and need not be a word.
// The word must be folded, as those of [Words] are. Only words in the letters a to z lose their endings.
func Stem(word string) string {
	const longest = 40 // anything longer is an identifier, and could take quadratic time
	word = cmp.Or(baseForms()[word], word)
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	// Endings come off until none is left, so that "seeded" and "seed" meet.
	for before := ""; word != before && len(word) < longest; {
		before = word
		word = withoutEndings(word)
	}
	if rest, ok := strings.CutSuffix(word, "y"); ok {
		return rest + "i" // as in "copied"
	}
	return word
}

var baseForms = sync.OnceValue(func() map[string]string {
	bases := map[string]string{}
	for _, pair := range irregularForms.Entries() {
		form, base, _ := strings.Cut(pair, " ")
		bases[form] = base
	}
	return bases
})

func withoutEndings(word string) string {
	const shortest = 2
	for _, ending := range endings.Entries() {
		rest, ok := strings.CutSuffix(word, ending)
		if ok && len(rest) >= shortest {
			word = rest
		}
	}
	last := len(word) - 1
	if last >= shortest && word[last] == word[last-1] {
		return word[:last] // as in "stopped"
	}
	return word
}
