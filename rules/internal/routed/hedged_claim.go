package routed

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var hedges = prose.Named([]string{
	hopes:        "hedge.hope",
	expectations: "hedge.expectation",
}...)

const (
	hopes        = iota
	expectations // which a rejection uses to say what it wants
)

var hedgedClaim = &engine.Rule{
	Code:     "hedged_claim",
	Summary:  "A request for review or a verdict says what was seen, not what is hoped",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Dialects: onlyRouted,
	Why: `"Should work" and "trusting the implementer" say that nothing was checked, under a status which says that it was.
Write what was run and what it showed. What could not be checked goes, in plain words, under Unresolved concerns.
"I did not run the tests" does not go with an approval, unless it gives a reason and the evidence lists no test run.
Quotations, code and the work packet are not looked at.`,
	Example: engine.Example{
		Bad:  claiming + scoped + body + "The retry should work now.\n\n" + evidence + packet,
		Good: claiming + scoped + body + "The new test retries an export, and sees it sent once.\n\n" + evidence + packet,
	},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		status := route.Status.Text
		if status != handoff.ReadyForReview && status != handoff.VerifiedPass && status != handoff.VerifiedFail {
			return
		}
		var visit func(*tree.Node)
		visit = func(node *tree.Node) {
			if node == nil || node == pass.File.Frontmatter {
				return
			}
			isQuoted := node.Kind == tree.Quote || node.Kind == tree.Code || node.Kind == tree.Comment
			isWorkPacket := route.WorkPacket != nil && node == route.WorkPacket.Node
			if isQuoted || isWorkPacket {
				return
			}
			text := node
			if node.Kind == tree.Item || node.Kind == tree.Paragraph {
				text = node.Span(tree.Range{Start: node.Range.Start, End: max(node.Head().End, node.TextRange.End)})
			}
			reportHedges(pass, text, status)
			reportUnrun(pass, text, route)
			for _, child := range node.Children {
				visit(child)
			}
		}
		visit(route.Reason.Node)
		visit(pass.File.Root)
	},
}

var negation = prose.Named("hedge.negation")

func reportHedges(pass *engine.Pass, node *tree.Node, status string) {
	text, marks, counted := withoutCode(node.Text), 0, 0
	for match := range hedges.All(text) {
		for _, mark := range [...]string{`"`, "“", "”"} {
			marks += strings.Count(text[counted:match.Start], mark)
		}
		before := strings.TrimRight(text[counted:match.Start], " ")
		counted = match.Start
		isQuoted := marks%2 == 1
		wordBefore := before[strings.LastIndexByte(before, ' ')+1:]
		describesFailure := match.List == expectations && status == handoff.VerifiedFail
		if isQuoted || negation.In(wordBefore) || describesFailure {
			continue
		}
		pass.Report(node.Part(match.Start, match.End),
			"%s is a hope, but %s claims a check; say what was run and what it showed, or name the gap under Unresolved concerns",
			prose.Quote(text[match.Start:match.End]), status)
	}
}

// withoutCode blanks out each code span. Offsets are kept.
func withoutCode(text string) string {
	blanked := []byte(text)
	for span := range prose.CodeSpans(text) {
		copy(blanked[span.Start:], strings.Repeat("~", span.End-span.Start))
	}
	return string(blanked)
}
