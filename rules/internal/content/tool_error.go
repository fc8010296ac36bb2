package content

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file finds a failed tool's message in the place of the steps, for vague_next_step.

var (
	errorOpenings = prose.Named("output.error")
	errorPhrases  = prose.Named("output.error_anywhere")
	// A message's own advice, as in "Please try again", is listed first, so that it wins.
	orders      = prose.Named("output.advice", "step.verb")
	clauseMarks = strings.NewReplacer(". ", ";", ": ", ";", " - ", ";", "—", ";", "→", ";")
)

// startsWithToolError reports steps of which the first is an error message, and none is an order of the writer's.
func startsWithToolError(steps []handoff.Value) bool {
	first, text := steps[0].Node, steps[0].Text
	// A step may be one sentence of the message.
	if first.Kind == tree.String && first.Parent != nil && first.Parent.Text != "" {
		first, text = first.Parent, first.Parent.Statement()
	}
	if !isToolError(text, first.Kind == tree.Item) {
		return false
	}
	isOwnOrder := func(step handoff.Value) bool { return step.Node.Kind == tree.Item && givesOrder(step.Text) }
	return !givesOrder(text) && !slices.ContainsFunc(steps[1:], isOwnOrder)
}

// isToolError goes by a text's first line. In a list, people name the exceptions that are left to fix.
func isToolError(text string, isListed bool) bool {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	clause, _, _ := strings.Cut(line, ". ")
	_, opens := errorOpenings.Opens(line)
	isReply := strings.HasPrefix(line, "{") && strings.Contains(text, `"error"`)
	return opens || isReply || endsInErrorPhrase(clause) || !isListed && namesException(line) || holdsFrame(text)
}

// endsInErrorPhrase tells "Usage limit reached, resets at 3pm" from "Limit reached banner".
func endsInErrorPhrase(clause string) bool {
	match, ok := errorPhrases.Find(clause)
	return ok && strings.IndexFunc(strings.TrimLeft(clause[match.End:], " "), unicode.IsLetter) != 0
}

// namesException reports a line such as "TypeError: x is undefined" or "java.io.IOException: closed".
func namesException(line string) bool {
	name, _, found := strings.Cut(line, ": ")
	return found && !strings.Contains(name, " ") && (strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception"))
}

// holdsFrame reports a line of a stack trace, such as "at load (rows.js:12:5)" or `File "rows.py", line 12`.
func holdsFrame(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		place := strings.TrimRight(line, "0123456789)")
		endsInPlace := place != line && strings.HasSuffix(place, ":") && strings.ContainsAny(place, "(/")
		if strings.HasPrefix(line, "at ") && endsInPlace || strings.HasPrefix(line, `File "`) && strings.Contains(line, `", line `) {
			return true
		}
	}
	return false
}

// givesOrder reports a clause of the first line that opens with a verb for work, as in "API error on login: add a retry".
func givesOrder(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return slices.ContainsFunc(strings.Split(clauseMarks.Replace(line), ";"), func(clause string) bool {
		verb, ok := orders.Opens(clause)
		return ok && verb.List > 0 && strings.HasPrefix(clause[verb.End:], " ")
	})
}
