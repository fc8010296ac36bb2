package packet

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/wording"
)

var repeatedWork = &engine.Rule{
	Code:     "repeated_work",
	Summary:  "The next action is not listed as completed",
	Tags:     []string{tag.NextStep},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectPacket},
	Why: `If the next action is also completed, one of the two is out of date, and the receiver cannot tell which.
The words are compared whatever their tense. To have something done twice, say so: "Run the tests again".`,
	Example: engine.Example{File: file, Bad: objective + completed + "next_action: Write the queue consumer\n" + context + risks + token, Good: valid},
	Check: func(pass *engine.Pass) {
		for _, step := range pass.Handoff.NextSteps {
			action := wording.Stems(step.Text)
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
		words := wording.Stems(text)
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
