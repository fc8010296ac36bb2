package evidence

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

var (
	genericWords = prose.Named("work.generic")
	doerEndings  = prose.Named("work.doer")
)

// generic holds the stems of words that could be part of any task.
var generic = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for stem := range stems(strings.Join(genericWords.Entries(), " ")) {
		set[stem] = true
	}
	return set
})

// keywords returns the stems that set a text apart, or none if it is too generic to look for.
func keywords(text string) []string {
	const mostKeywords, distinctiveAlone = 32, 7
	var found []string
	letters, words := 0, 0
	for stem := range stems(text) {
		if generic()[stem] || slices.Contains(found, stem) {
			continue
		}
		if strings.ContainsFunc(stem, unicode.IsLetter) {
			letters, words = letters+utf8.RuneCountInString(stem), words+1
		}
		found = append(found, stem)
		if len(found) == mostKeywords {
			break
		}
	}
	if words < 2 && letters < distinctiveAlone {
		return nil
	}
	return found
}

// stems yields the words of prose or code in a form that "RateLimiter", "rate_limits" and "rate limiting" share.
func stems(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var spaced strings.Builder
		spaced.Grow(len(text) + len(text)/8)
		var previous rune
		for i, r := range text {
			if unicode.IsUpper(r) {
				next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
				if !unicode.IsUpper(previous) || unicode.IsLower(next) && next != 's' {
					spaced.WriteByte(' ')
				}
			}
			spaced.WriteRune(r)
			previous = r
		}
		for _, word := range prose.Words(spaced.String()) {
			if !yield(action(prose.Stem(word))) {
				return
			}
		}
	}
}

// action turns the stem of a doer into that of its action, as code names a "logger" where a task says "logging".
func action(stem string) string {
	const shortest = 3
	for _, ending := range doerEndings.Entries() {
		root, ok := strings.CutSuffix(stem, ending)
		if ok && len(root) >= shortest {
			return prose.Stem(root)
		}
	}
	return stem
}
