package content

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

var ambiguousScalar = &engine.Rule{
	Code:     "ambiguous_scalar",
	Summary:  "An unquoted YAML value means what it says",
	Tags:     []string{tag.Schema},
	Severity: engine.Warning,
	Why: `YAML takes " #12" for a comment and drops it, and reads the commit 12345e7 as a number. It refuses "title: Handoff: refunds".
handofflint keeps such an id as written, and such a value in a free-form note's frontmatter, but the next program to read the file will not.`,
	Example: engine.Example{Bad: "---\nnext: review PR #12\n---\n", Good: "---\nnext: \"review PR #12\"\n---\n"},
	Check: func(pass *engine.Pass) {
		if pass.File.Syntax == tree.JSON {
			return
		}
		for node := range pass.File.Data().All() {
			route := pass.Handoff.Route
			if route != nil && node == route.Reason.Node && route.Reason.Stated() {
				continue // the routed dialect has its own code for this
			}
			if pass.File.Fault == nil && node.Parent == pass.File.Frontmatter && holdsBareColon(node) {
				pass.Emit(engine.Diagnostic{
					Node: node, Fix: pass.File.Quote(node.Range),
					Message: "a colon breaks this unquoted value for other YAML readers; put the value in quotes",
				})
			}
			if node.Plain && !reportDroppedText(pass, node) && node.Kind == tree.Number && isRetypedID(node, pass.Handoff) {
				pass.Report(node, "YAML reads %s as a number, not as an id; put it in quotes", prose.Shorten(node.Text, 40))
			}
		}
	},
}

// holdsBareColon reports a value that is written as it reads, although YAML would want quotes around it.
func holdsBareColon(node *tree.Node) bool {
	return node.Kind == tree.String && node.Raw() == node.Text && strings.Contains(node.Text+" ", ": ")
}

func reportDroppedText(pass *engine.Pass, node *tree.Node) bool {
	text, end := pass.File.Text, node.Range.End
	rest, ok := strings.CutPrefix(text[end:], " #")
	if !ok || isMeantAsComment(rest) {
		return false
	}
	dropped := strings.TrimRight(text[end+1:pass.File.Line(end).End], " \t")
	whole := tree.Range{Start: node.Range.Start, End: end + 1 + len(dropped)}
	if node.Range.Start == end {
		whole.Start++
	}
	finding := engine.Diagnostic{
		Node:    node.Span(whole),
		Message: "YAML drops " + prose.Quote(dropped) + " as a comment; put the whole value in quotes",
	}
	// Only a number after the # is surely text, and only a value of one line, in block style, ends where its line does.
	before := strings.TrimSpace(text[pass.File.Line(whole.Start).Start:whole.Start])
	isText := unicode.IsDigit(rune(rest[0])) && !strings.Contains(dropped, " # ")
	isOneLine := node.Raw() == node.Text && (strings.HasSuffix(before, ":") || strings.HasSuffix(before, "-"))
	if isText && isOneLine && !inFlowStyle(node) {
		finding.Fix = pass.File.Quote(whole)
	}
	pass.Emit(finding)
	return true
}

// isMeantAsComment judges what follows a #: a space, another #, or a word to the linter.
func isMeantAsComment(rest string) bool {
	return rest == "" || rest[0] <= ' ' || rest[0] == '#' || strings.HasPrefix(rest, "handofflint-")
}

func inFlowStyle(node *tree.Node) bool {
	return node.Parent != nil && (strings.HasPrefix(node.Parent.Raw(), "[") || strings.HasPrefix(node.Parent.Raw(), "{"))
}

var commitKeys = prose.Named("key.commit")

func isRetypedID(node *tree.Node, h *handoff.Handoff) bool {
	key, text := node.Key, node.Text
	if key == "" && node.Parent != nil {
		key = node.Parent.Key
	}
	if handoff.IsCommitID(text) {
		const exactDigits = 15
		keepsDigits := text[0] != '0' && !strings.ContainsAny(text, "eE")
		// A number that reads back the same troubles only a program that wants a string, and none reads a free-form file.
		isHarmless := h.IsFreeform() && len(text) <= exactDigits
		return !keepsDigits || commitKeys.In(key) && !isHarmless
	}
	losesLastZero := strings.Contains(text, ".") && strings.HasSuffix(text, "0") && !strings.HasSuffix(text, ".0")
	losesFirstZero := len(text) > 1 && text[0] == '0' && text[1] != '.'
	namesID := key == "id" || strings.HasSuffix(key, "_id") || strings.HasSuffix(key, "version")
	return namesID && (losesFirstZero || losesLastZero)
}
