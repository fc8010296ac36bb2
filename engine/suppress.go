package engine

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Suppression is one code of a handofflint-disable comment.
type Suppression struct {
	// Node is the comment's directive.
	Node *tree.Node
	// Code is empty when the comment names none.
	Code   string
	Reason string
	// Problem says why the comment suppresses nothing, or is empty.
	Problem string

	line int // 0 for the whole file
}

const directive = "handofflint-disable"

func readSuppressions(file *tree.File) []Suppression {
	var comments []Suppression
	for offset := 0; file.Syntax != tree.JSON; {
		at := strings.Index(file.Text[offset:], directive)
		if at < 0 {
			break
		}
		start := offset + at
		line := file.Line(start)
		text, _, _ := strings.Cut(file.Text[start:line.End], "-->")
		if offset = start + len(text); opensComment(file, line.Start, start) {
			node := file.At(tree.Range{Start: start, End: start + len(strings.TrimSpace(text))})
			comments = append(comments, parseSuppression(node, file.Position(start).Line)...)
		}
	}
	return comments
}

// opensComment tells a real comment from one that is shown in code or stands inside a string.
func opensComment(file *tree.File, lineStart, start int) bool {
	before := strings.TrimRight(file.Text[lineStart:start], " \t")
	inner, data := file.Enclosing(start), file.Data()
	if data != nil && (data == file.Root || start >= data.Range.Start && start < data.Range.End) {
		return strings.HasSuffix(before, "#") && inner.Kind != tree.String
	}
	return strings.HasSuffix(before, "<!--") && inner.Kind != tree.Code && strings.Count(before[max(0, len(before)-500):], "`")%2 == 0
}

func parseSuppression(node *tree.Node, line int) []Suppression {
	head, reason, _ := strings.Cut(node.Text, ":")
	words := strings.FieldsFunc(head, func(r rune) bool { return r == ',' || r <= ' ' })
	comment := Suppression{Node: node, Reason: strings.TrimSpace(reason)}
	switch words[0] {
	case directive + "-next-line":
		comment.line = line + 1
	case directive + "-file":
	default:
		comment.Problem = "is no directive; write " + directive + "-next-line or " + directive + "-file"
		return []Suppression{comment}
	}
	if len(words) == 1 {
		comment.Problem = "names no rule; add the code of the finding that it is for"
		return []Suppression{comment}
	}
	var comments []Suppression
	for _, comment.Code = range words[1:min(len(words), 20)] {
		comments = append(comments, comment)
	}
	return comments
}

type silence struct {
	code string
	line int
}

func (c *check) silenced() func(*found) bool {
	if len(c.comments) == 0 {
		return func(*found) bool { return false }
	}
	silences := map[silence]bool{}
	for _, comment := range c.comments {
		silences[silence{comment.Code, comment.line}] = !c.target.profile.isLocked(comment.Code)
	}
	return func(f *found) bool {
		return silences[silence{f.code, 0}] || silences[silence{f.code, c.document.File.Position(f.at.Start).Line}]
	}
}

// Suppressions returns the document's suppression comments. To tell whether one is
// needed it runs the rule named, so the answer does not depend on which rules are on.
func (p *Pass) Suppressions() []Suppression {
	c := p.check
	comments, needed, tried := slices.Clone(c.comments), map[silence]bool{}, map[string]bool{}
	failed := map[string]bool{}
	for i := range comments {
		comment := &comments[i]
		at := slices.IndexFunc(c.plan.steps, func(s *step) bool { return s.rule.Code == comment.Code })
		switch {
		case comment.Problem != "":
			continue
		case at < 0:
			comment.Problem = "names no rule: " + prose.Quote(comment.Code)
			if i < maxListed {
				comment.Problem += prose.Suggest(comment.Code, c.target.profile.rules.codes())
			}
			continue
		case c.target.profile.isLocked(comment.Code):
			comment.Problem = "cannot silence " + comment.Code + ", which is locked; mend the finding, and remove the comment"
			continue
		}
		step := c.plan.steps[at]
		if step == p.step || !p.offers(step.rule.Needs) || c.trying {
			continue // this run cannot tell
		}
		if !tried[comment.Code] && step.rule.runsIn(p.Handoff.Dialect) {
			trial := *p
			trial.found, c.trying = nil, true
			trial.run(step)
			tried[comment.Code], c.trying = true, false
			for _, f := range trial.found {
				failed[comment.Code] = f.code == RuleError // then this run cannot tell either
				needed[silence{f.code, 0}], needed[silence{f.code, p.File.Position(f.at.Start).Line}] = true, true
			}
		}
		if !needed[silence{comment.Code, comment.line}] && !failed[comment.Code] {
			comment.Problem = "suppresses nothing, as " + comment.Code + " finds nothing there; remove it"
		}
	}
	return comments
}
