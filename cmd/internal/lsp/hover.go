package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/report"
)

// hover explains the rules of the findings under the cursor. It quotes nothing of the document, which could hold markup.
func (can capabilities) hover(_ context.Context, o *outcome, params *protocol.HoverParams) (*protocol.Hover, error) {
	marks := o.marksAt(protocol.Range{Start: params.Position, End: params.Position})
	var pages []string
	for _, m := range marks {
		if m.rule == nil {
			continue
		}
		page := "### " + m.Code + "\n\n" + report.Explanation(m.rule)
		if !slices.Contains(pages, page) {
			pages = append(pages, page)
		}
	}
	if len(pages) == 0 {
		return nil, nil
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: report.PlainLines(strings.Join(pages, "\n---\n\n"))}
	if can.plainHover {
		content.Kind = protocol.MarkupKindPlainText
	}
	return &protocol.Hover{Contents: content, Range: &marks[0].at}, nil
}
