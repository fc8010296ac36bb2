// Package wording lets rules compare what two English texts say, whatever their tense.
package wording

import (
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

var helpers = prose.NewPhrases("the|an|i|we|have|has|had|been|be|is|are|was|were|will|should|must|please|now|next|already|successfully")

// Stems returns the words that carry a text's meaning, without their tense.
func Stems(text string) []string {
	var kept []string
	for _, word := range prose.Terms(text) {
		if word != "a" && !helpers.In(word) {
			kept = append(kept, stem(word))
		}
	}
	return kept
}

const irregular = " wrote:write written:write rewrote:rewrite rewritten:rewrite ran:run reran:rerun built:build rebuilt:rebuild made:make sent:send did:do done:do" +
	" took:take taken:take gave:give given:give got:get found:find brought:bring chose:choose chosen:choose began:begin begun:begin broke:break broken:break" +
	" drew:draw drawn:draw kept:keep left:leave met:meet paid:pay told:tell threw:throw thrown:throw froze:freeze frozen:freeze hid:hide hidden:hide" +
	" spun:spin tore:tear torn:tear went:go gone:go held:hold caught:catch bought:buy spoke:speak spoken:speak undid:undo undone:undo "

func stem(word string) string {
	if _, rest, ok := strings.Cut(irregular, " "+word+":"); ok {
		word, _, _ = strings.Cut(rest, " ")
	}
	if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" {
		return word
	}
	// Endings come off until none is left, so that "seeded" and "seed", or "stopped" and "stop", meet.
	for before := ""; word != before && len(word) < 40; {
		before = word
		for _, ending := range [...]string{"ing", "ed", "s", "e"} {
			if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 2 {
				word = rest
			}
		}
		if last := len(word) - 1; last >= 2 && word[last] == word[last-1] {
			word = word[:last]
		}
	}
	if rest, ok := strings.CutSuffix(word, "y"); ok {
		return rest + "i" // as in "copied"
	}
	return word
}
