package content

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var vagueNextStep = &engine.Rule{
	Code:     "vague_next_step",
	Summary:  "A next step says what to do, and to what",
	Tags:     []string{tag.NextStep},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{handoff.DialectV1, handoff.DialectFreeform, handoff.DialectPacket, handoff.DialectRecord, handoff.DialectTask},
	Why: `"Continue the work" is true of every handoff, so it tells the receiver nothing. One concrete step among vague ones is enough.
A task's subject may be vague if its description is not. A packet hands over open work, so "Nothing to do" is no next action.
Neither is an error message or a stack trace, which a tool leaves where it failed to write the steps.`,
	Example: engine.Example{Bad: sample.State + "## Next steps\n\nContinue the work.\n", Good: sample.State + sample.Next},
	Check: func(pass *engine.Pass) {
		steps := pass.Handoff.NextSteps
		task := pass.Handoff.Task
		if task != nil && spellsOut(task.Description) {
			return
		}
		// A blank or a filler is another kind of fault.
		node := pass.Handoff.NextStepsNode
		if pass.Handoff.Packet != nil && len(steps) == 0 && node.IsText() && (handoff.Value{Text: strings.TrimSpace(node.Text)}).IsText() {
			pass.Report(node, "%s gives the receiver nothing to do; name the first thing to do, or hand over no packet if the work is finished",
				prose.Quote(node.Text))
		}
		if len(steps) == 0 || pass.Handoff.Closed() {
			return
		}
		switch {
		case task == nil && startsWithToolError(steps):
			pass.Report(steps[0].Node, "%s is a tool's error message, not a step; write what to do first", prose.Quote(steps[0].Text))
		case !slices.ContainsFunc(steps, isConcrete):
			pass.Report(steps[0].Node, "%s is too vague to act on; name the file, command or decision to start with", prose.Quote(steps[0].Text))
		}
	},
}

// generic holds the words that any next step could be made of.
var generic = prose.Named("vague.step_word")

func spellsOut(description handoff.Value) bool {
	words := len(prose.Words(description.Text))
	if words == 0 || prose.IsSlot(description.Text) {
		return false
	}
	onlySaysNone := words <= 2 && prose.SaysNone(description.Text)
	return !onlySaysNone && isConcrete(description)
}

func isConcrete(step handoff.Value) bool {
	// What is nested under a step spells it out.
	if len(step.Node.Children) > 0 && step.Node.Kind != tree.Object && step.Node.Kind != tree.Row {
		return true
	}
	specific := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	covered := 0
	for match := range generic.All(step.Text) {
		if strings.ContainsFunc(step.Text[covered:match.Start], specific) {
			return true
		}
		covered = match.End
	}
	return covered == 0 || strings.ContainsFunc(step.Text[covered:], specific) || strings.ContainsAny(step.Text, "`/")
}
