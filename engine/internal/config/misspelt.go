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
	if distance != 2 {
		return name, distance < 2
	}
	// Two changes can make another word of a short one, unless they only swap its letters.
	const longWord = 9
	return name, len(word) >= longWord || slices.Equal(sortedLetters(word), sortedLetters(name))
}

func sortedLetters(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }
