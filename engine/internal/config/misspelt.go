package config

import (
	"slices"

	"github.com/agnivade/levenshtein"

	"github.com/handofflint/handofflint/engine/prose"
)

// Misspelt returns the name that a word is almost surely a slip for. It is for places
// where other words are valid too, so it is much stricter than a suggestion.
func Misspelt(word string, names []string) (string, bool) {
	name, ok := prose.Nearest(word, names)
	if !ok {
		return "", false
	}
	word = prose.Fold(word)
	distance := levenshtein.ComputeDistance(word, name)
	swapped := slices.Equal(slices.Sorted(slices.Values([]rune(word))), slices.Sorted(slices.Values([]rune(name))))
	return name, distance <= 1 || distance == 2 && (swapped || len(word) >= 9)
}
