package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/engine/tree"
)

const directive = "handofflint-disable"

// suppression is the insertion of a comment. Its reason is left for the author to write, and the linter asks for it until then.
type suppression struct {
	scope string
	edit  protocol.TextEdit
}

// suppress returns the narrowest comment that silences a finding and does no harm. It tries each, as there are
// many places where a comment is only text, and many rules that none may silence.
func (o *outcome) suppress(ctx context.Context, m mark) (found suppression, ok bool) {
	candidates := o.comments(m)
	if len(candidates) == 0 {
		return suppression{}, false
	}
	linter := o.folder.plain
	if m.verifiedOnly {
		linter = o.folder.verifying
	}
	before, err := o.lint(ctx, linter)
	if err != nil {
		return suppression{}, false
	}
	for _, candidate := range candidates {
		trial := o.snapshot
		trial.text = o.text.apply(candidate.edit)
		after, err := trial.lint(ctx, linter)
		if err == nil && onlySilences(m.Code, before, after) {
			return candidate, true
		}
	}
	return suppression{}, false
}

// comments returns the comments that might silence a finding, the narrowest first.
func (o *outcome) comments(m mark) []suppression {
	file := tree.Parse(o.path, []byte(o.text.content))
	if file.Syntax == tree.JSON || file.Root == nil {
		return nil
	}
	number := m.at.Start.Line
	line := strings.TrimPrefix(o.text.line(number), bom)
	inData, margin := false, " \t>"
	if data := file.Data(); data != nil {
		inData = data == file.Root || m.Start.Line <= file.Position(max(data.Range.End-1, 0)).Line
	}
	if inData {
		margin = " "
	}
	content := strings.TrimLeft(line, margin)
	indent := line[:len(line)-len(content)]
	lineStart := tree.Position{Line: int(number) + 1, UTF16Column: 1}
	lineEnd := o.text.lineEnd()

	var candidates []suppression
	// A comment would cut a table in two, and frontmatter must come first.
	splitsBlock := !inData && strings.HasPrefix(content, "|") || number == 0 && file.Frontmatter != nil
	if !splitsBlock {
		candidates = append(candidates, suppression{"on this line", protocol.TextEdit{
			Range:   o.text.rangeOf(lineStart, lineStart),
			NewText: indent + comment("-next-line", m.Code, inData) + lineEnd,
		}})
	}
	last := comment("-file", m.Code, file.Syntax != tree.Markdown) + lineEnd
	if file.Syntax == tree.Markdown {
		last = lineEnd + last
	}
	if !strings.HasSuffix(o.text.content, lineEnd) {
		last = lineEnd + last
	}
	end := o.text.rangeAt(span{len(o.text.content), len(o.text.content)})
	return append(candidates, suppression{"in this file", protocol.TextEdit{Range: end, NewText: last}})
}

func comment(scope, code string, inData bool) string {
	if inData {
		return "# " + directive + scope + " " + code + ": "
	}
	return "<!-- " + directive + scope + " " + code + ":  -->"
}

// onlySilences reports whether a code has fewer findings, and no other has more, apart from the demand for a reason.
func onlySilences(code string, before, after []mark) bool {
	counts := map[string]int{}
	for _, m := range before {
		counts[m.Code]++
	}
	for _, m := range after {
		if strings.HasPrefix(m.Excerpt.Marked, directive) && m.Code != code {
			continue
		}
		counts[m.Code]--
		if counts[m.Code] < 0 {
			return false
		}
	}
	return counts[code] > 0
}

// directives returns a text's suppression comments, each with its codes and whether it gives a reason.
func directives(content string) []string {
	var found []string
	for _, rest := range strings.Split(content, directive)[1:] {
		line, _, _ := strings.Cut(rest, "\n")
		line, _, _ = strings.Cut(line, "-->")
		head, reason, _ := strings.Cut(line, ":")
		if strings.TrimSpace(reason) != "" {
			head += ":"
		}
		found = append(found, head)
	}
	return found
}
