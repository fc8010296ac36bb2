package freeform

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// passagesAt returns up to three places that hold the likeliest steps, in document order. They are
// short enough to read: 45 lines in all, and at most half of a long file.
func (m *mapper) passagesAt(likeliest []*candidate) (passages []handoff.Passage) {
	const mostPassages, mostLines, leastLines = 3, 45, 15
	lineOf := func(offset int) int { return m.file.Position(offset).Line }
	budget := min(mostLines, max(leastLines, strings.Count(m.file.Text, "\n")/2))
	longest := budget / mostPassages
	for _, c := range likeliest {
		line := lineOf(c.Node.Range.Start)
		holds := func(p handoff.Passage) bool { return p.Line <= line && line <= p.EndLine }
		if len(passages) == mostPassages || slices.ContainsFunc(passages, holds) {
			continue
		}
		heading := c.under.heading()
		section, title := heading.node, heading.title
		if c.Node.Kind == tree.Section && c.under.list == nil || c.role == labelEntry && c.Node.Kind == tree.Section {
			section, title = c.Node, c.Text
		}
		// It starts at the heading if that is near, and ends with the section, or with the entry where there is none.
		passage := handoff.Passage{Title: handoff.Value{Text: title, Node: c.Node}, Line: line}
		if top := lineOf(section.Range.Start); section != m.file.Root && line-top <= longest/2 {
			passage.Line = top
		}
		if section == m.file.Root || section == m.title {
			section, passage.Line, passage.Title.Text = c.Node, line, ""
		}
		passage.EndLine = min(lineOf(section.Range.Start+len(strings.TrimRight(section.Raw(), "\n "))), passage.Line+longest-1)
		for _, other := range passages {
			if other.Line > line {
				passage.EndLine = min(passage.EndLine, other.Line-1)
			} else {
				passage.Line = max(passage.Line, other.EndLine+1)
			}
		}
		passages = append(passages, passage)
	}
	slices.SortFunc(passages, func(a, b handoff.Passage) int { return a.Line - b.Line })
	return passages
}
