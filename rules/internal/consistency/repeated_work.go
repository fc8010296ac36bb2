package consistency

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var repeatedWork = &engine.Rule{
	Code:     "repeated_work",
	Summary:  "A next step is not listed as completed",
	Tags:     []string{tag.NextStep},
	Severity: engine.Warning,
	Why: `If a next step is also completed, one of the two is out of date, and the receiver cannot tell which.
The words are compared whatever their tense. To have something done twice, say so: "Run the migration again".
Chores that follow any change, such as "Run the tests", may be in both lists, unless one is a packet's only action.`,
	Example: engine.Example{
		Bad:  sample.Title + "## Completed\n\n- Replayed Monday's export, and compared the totals.\n\n" + sample.Next,
		Good: sample.Title + "## Completed\n\n- Wrote the queue consumer.\n\n" + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		if len(h.NextSteps) == 0 || len(h.Completed) == 0 {
			return
		}
		completed := byAction(openingAlike(h.Completed, h.NextSteps))
		if len(completed) == 0 {
			return
		}
		for i, step := range h.NextSteps {
			action := strings.Join(tenseless(step.Text), " ")
			done, listed := completed[action]
			if !listed || done.Node.Range.Overlaps(step.Node.Range) || h.Packet == nil && comesRound(step.Text, i) {
				continue
			}
			delete(completed, action) // a step that stands in two lists is one fault
			pass.Report(step.Node, "this step is listed as done in %s; write what comes after it, or take it out of what is completed",
				done.Node.Location())
		}
	},
}

// openingAlike returns the entries whose first word is the first of a step, or its second, as in the passive.
// No others can say the same, so the rest of their words need not be stemmed.
func openingAlike(completed, steps []handoff.Value) []handoff.Value {
	openings := map[string]bool{}
	for _, step := range steps {
		for _, word := range opening(step.Text, 2) {
			openings[word] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(completed), func(done handoff.Value) bool {
		first := opening(done.Text, 1)
		return len(first) == 0 || !openings[first[0]]
	})
}

// opening returns the first few [tenseless] words of a text.
func opening(text string, count int) []string {
	var words []string
	for part := range strings.SplitSeq(text, " ") {
		words = append(words, tenseless(part)...)
		if len(words) >= count {
			return words[:count]
		}
	}
	return words
}

// byAction indexes completed entries by each way in which a step could say the same.
func byAction(completed []handoff.Value) map[string]handoff.Value {
	index := map[string]handoff.Value{}
	for _, done := range slices.Backward(completed) {
		if prose.SaysNone(done.Text) || isMarkedOpen(done.Node) || isOfOnePart(done.Node) {
			continue
		}
		for _, text := range slices.Compact([]string{done.Text, withoutNote(done.Text)}) {
			words := tenseless(text)
			if len(words) == 0 {
				continue
			}
			index[strings.Join(words, " ")] = done
			// The passive puts the verb last, as in "Consumer written".
			last := len(words) - 1
			index[strings.Join(slices.Concat(words[last:], words[:last]), " ")] = done
		}
	}
	return index
}

var (
	unfinished = prose.Named("state.unfinished")
	doneWords  = prose.Named("state.done")
)

// isMarkedOpen reports an entry that stands among the completed ones, but says itself that it is not done.
func isMarkedOpen(entry *tree.Node) bool {
	status := entry.Get("status")
	return entry.Box == tree.Unchecked || status != nil && unfinished.In(status.Text)
}

// isOfOnePart reports an entry under a heading such as "Billing service: done". The next part may need the same steps.
func isOfOnePart(entry *tree.Node) bool {
	for node := entry.Parent; node != nil; node = node.Parent {
		word, ok := doneWords.Find(node.Key)
		if ok && node.Level > 1 && namesPart(node.Key[:word.Start]) {
			return true
		}
	}
	return false
}

// namesPart reports words that a mark sets off from what follows them.
func namesPart(text string) bool {
	mark, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, " *"))
	return strings.ContainsFunc(text, unicode.IsLetter) && strings.ContainsRune("-–—:(✅", mark)
}

// withoutNote cuts off a note such as that in "Wrote the consumer (3 tests)", unless it says that the work is done in part.
func withoutNote(entry string) string {
	bare := entry
	for _, opener := range [...]string{" (", "（", " — "} {
		bare, _, _ = strings.Cut(bare, opener)
	}
	if unfinished.In(entry[len(bare):]) {
		return entry
	}
	return bare
}

var (
	routineWords = prose.Named("repeat.routine")
	recurring    = prose.Named("repeat.recurring")
)

// comesRound reports a chore that is rightly done again, given the step's place in its list.
func comesRound(step string, place int) bool {
	routine := 0
	for match := range routineWords.All(step) {
		routine += len(prose.Words(step[match.Start:match.End]))
	}
	return routine == len(prose.Words(step)) || place > 0 && recurring.In(step)
}
