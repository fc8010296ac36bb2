package packet

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

var repeatedWork = &engine.Rule{
	Code:     "repeated_work",
	Summary:  "The next action is not listed as completed",
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectPacket},
	Why: `If the next action is also completed, one of the two is out of date, and the receiver cannot tell which.
The words are compared whatever their tense. To have something done twice, say so: "Run the tests again".`,
	Example: engine.Example{File: file, Bad: objective + completed + "next_action: Write the queue consumer\n" + context + risks + token, Good: valid},
	Check: func(pass *engine.Pass) {
		for _, step := range pass.Handoff.NextSteps {
			action := stems(step.Text)
			i := slices.IndexFunc(pass.Handoff.Completed, func(done handoff.Value) bool { return sameAction(action, done.Text) })
			if i >= 0 {
				done := pass.Handoff.Completed[i]
				pass.Report(step.Node, "the next action is listed as done in %s; write what comes after it, or take it out of completed", done.Node.Location())
			}
		}
	},
}

func sameAction(action []string, done string) bool {
	if len(action) == 0 || prose.SaysNone(done) {
		return false
	}
	// An entry may end in a note, as in "Wrote the consumer (3 tests)".
	bare, _, _ := strings.Cut(done, " (")
	for _, text := range slices.Compact([]string{done, bare}) {
		words := stems(text)
		if len(words) != len(action) {
			continue
		}
		// The passive puts the verb last, as in "Consumer written".
		if last := len(words) - 1; slices.Equal(words, action) || words[last] == action[0] && slices.Equal(words[:last], action[1:]) {
			return true
		}
	}
	return false
}

var helpers = prose.NewPhrases("the|an|i|we|have|has|had|been|be|is|are|was|were|will|should|must|please|now|next|already|successfully")

// stems returns the words that carry a text's meaning, without their tense.
func stems(text string) []string {
	var kept []string
	for _, word := range prose.Words(text) {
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
