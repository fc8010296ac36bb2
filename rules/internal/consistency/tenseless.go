package consistency

import (
	"slices"

	"github.com/handofflint/handofflint/engine/prose"
)

var auxiliaries = prose.Named("stem.helper")

// tenseless returns the form in which two statements say the same, whatever their tense.
// Unlike [prose.Stems] it keeps signs and whole names, as "Update the header" is not "Update the heading".
func tenseless(text string) []string {
	words := slices.DeleteFunc(prose.Terms(text), auxiliaries.In)
	for i, word := range words {
		words[i] = prose.Stem(word)
	}
	return words
}
