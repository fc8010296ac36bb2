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

// generic holds the stems of words that could be part of any task.
var generic = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for stem := range stems(`a an the and or but for from with without into onto to of in on at by as is are be it its this that these those
		we our all any some more new old up out so if when then than not no also via per each other should must can please
		add create implement make write build introduce support update change improve fix refactor clean cleanup tidy remove delete drop
		finish complete continue review check verify ensure investigate handle use do done get set run look polish address work
		bug issue problem error thing stuff task item code file test doc documentation feature logic performance project misc miscellaneous
		general various remaining minor small everything something todo wip handoff handover`) {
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
		if found = append(found, stem); len(found) == mostKeywords {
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
			if !yield(stem(word)) {
				return
			}
		}
	}
}

func stem(word string) string {
	const shortest = 3
	if root, ok := strings.CutSuffix(word, "ies"); ok {
		word = root + "y"
	}
	for _, ending := range [...]string{"s", "ing", "ed", "er", "e"} {
		if root, ok := strings.CutSuffix(word, ending); ok && len(root) >= shortest {
			word = root
		}
	}
	if last := len(word) - 1; last >= shortest && word[last] == word[last-1] && word[last] >= 'a' && word[last] <= 'z' {
		word = word[:last] // "logging" is "log"
	}
	return word
}
