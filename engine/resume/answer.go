package resume

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tick"
)

// answer returns the verdict in a line or two of plain words. It comes after the recovery steps are known.
func (v *Verdict) answer() string {
	if v.Classification == Clean {
		return strings.TrimSpace(v.provedSteps() + " " + capital(v.whereToStart()))
	}
	first := v.RecoverySteps[0]
	switch {
	case v.Classification == Critical || v.read.suspect || v.IsClosed() || v.isReplaced():
		return "Stop: " + clause(first)
	case v.Standing == Blocked && len(v.Briefing.Blockers) > 0:
		return "Stop: the work is blocked by " + strconv.Quote(v.Replay.Blocker) + "\nAsk " + v.author() + " whether it may go on."
	case v.Standing == Blocked || v.reports(tag.Token, tag.Expired):
		return "Stop: " + clause(strings.TrimPrefix(v.Escalation, "Hold: "))
	case v.Start == nil:
		return "Check first: " + clause(first)
	}
	then := "Then "
	if v.read.history().Doubt == handoff.MayBeDone {
		then = "If it is not, "
	}
	if len(v.RecoverySteps) > 1 {
		then += "take the other recovery steps, and "
	}
	return "Check first: " + clause(first) + "\n" + then + v.whereToStart()
}

// provedSteps says which steps before the start are done, or nothing.
func (v *Verdict) provedSteps() string {
	var numbers []string
	for _, step := range v.Steps {
		if step.State != handoff.Done || v.Start == nil || !v.Start.Sure {
			break
		}
		numbers = append(numbers, strconv.Itoa(step.Number))
	}
	switch len(numbers) {
	case 0:
		return ""
	case 1:
		return "Step " + numbers[0] + " is done."
	}
	return "Steps " + prose.List(numbers, "and") + " are done."
}

// whereToStart ends a sentence.
func (v *Verdict) whereToStart() string {
	if v.Start == nil {
		return "read " + v.ShownName() + "."
	}
	if !v.Start.Sure {
		const why = "the open work is there, but which part comes first is not clear"
		return fmt.Sprintf("read %s of %s: %s.", v.Start.Lines(), v.ShownName(), why)
	}
	first := v.Steps[slices.IndexFunc(v.Steps, func(step Step) bool { return step.State == handoff.Open })]
	return fmt.Sprintf("start at step %d: %q", first.Number, first.Text)
}

// TickCommand returns the command that ticks some of the steps, or nothing where that would not work.
func (v *Verdict) TickCommand(steps ...Step) string {
	command := []string{v.read.program, "tick", prose.ShellPath(v.File)}
	var numbers []int
	for _, step := range steps {
		numbers, command = append(numbers, step.Number), append(command, strconv.Itoa(step.Number))
	}
	if v.read.suspect || v.File == "-" {
		return ""
	}
	if _, err := tick.Steps(v.read.linter, v.read.Document, numbers); err != nil {
		return ""
	}
	return strings.Join(command, " ")
}

// clause lets a sentence follow a colon. A name such as HANDOFF.md keeps its capital.
func clause(sentence string) string {
	first, size := utf8.DecodeRuneInString(sentence)
	if second, _ := utf8.DecodeRuneInString(sentence[size:]); unicode.IsUpper(second) {
		return sentence
	}
	return string(unicode.ToLower(first)) + sentence[size:]
}
