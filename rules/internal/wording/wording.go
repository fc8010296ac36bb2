// Package wording lets rules compare what two English texts say, whatever their tense.
package wording

import (
	"github.com/handofflint/handofflint/engine/prose"
)

var helpers = prose.Named("stem.helper")

// Stems returns the words that carry a text's meaning, without their tense.
func Stems(text string) []string {
	var kept []string
	for _, word := range prose.Terms(text) {
		if !helpers.In(word) {
			kept = append(kept, prose.Stem(word))
		}
	}
	return kept
}
