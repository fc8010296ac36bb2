// Package wording lets rules compare what two English texts say, whatever their tense.
package wording

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

var helpers = prose.Named("stem.helper")

// Stems returns the words that carry a text's meaning, without their tense.
func Stems(text string) []string {
	words := slices.DeleteFunc(prose.Terms(text), helpers.In)
	for i, word := range words {
		words[i] = prose.Stem(word)
	}
	return words
}

// FirstStems returns at most count of the first [Stems], and reads little more of the text than they take.
func FirstStems(text string, count int) []string {
	for reach := 4 * count; ; reach *= 4 {
		end := min(reach, len(text))
		restOfWord, _, _ := strings.Cut(text[end:], " ")
		end += len(restOfWord)
		stems := Stems(text[:end])
		if len(stems) >= count || end == len(text) {
			return stems[:min(count, len(stems))]
		}
		reach = end
	}
}
