package tree

import "strings"

// Tables are split here because goldmark's extension pads every row to the
// header's width, which makes a wide table cost quadratic memory.

func (f *File) startsTable(header, rule Range) bool {
	dashes := f.Text[rule.Start:rule.End]
	isTableRule := strings.Trim(dashes, "|:- \t") == "" && strings.Contains(dashes, "-") && strings.Contains(dashes, "|")
	return isTableRule && strings.Contains(f.Text[header.Start:header.End], "|")
}

// wikiRows returns the rows below the header of a Jira table, which has no rule.
func (f *File) wikiRows(lines []Range) []Range {
	for i, line := range lines {
		if !strings.HasPrefix(f.Text[line.Start:line.End], "|") {
			return lines[:i]
		}
	}
	return lines
}

// table returns a node whose first row is the header.
func (f *File) table(header Range, rows []Range) *Node {
	table, titles := f.node(Table, header), f.row(header)
	table.add(titles)
	for _, line := range rows {
		row := f.row(line)
		for i, cell := range row.Children[:min(len(row.Children), len(titles.Children))] {
			if title := titles.Children[i]; len(title.Text) <= maxLabel {
				cell.Key, cell.KeyRange = title.Text, title.Range
			}
		}
		table.add(row)
	}
	return table
}

func (f *File) row(line Range) *Node {
	const maxColumns = 32 // the last cell takes the rest
	row := f.node(Row, line)
	start := line.Start
	if strings.HasPrefix(row.Raw(), "|") {
		start++
	}
	for start < line.End {
		end := line.End
		if len(row.Children) < maxColumns-1 {
			end = f.cellEnd(start, line.End)
		}
		isSecondBar := f.notation.wiki && end == start // Jira's header has || between its cells
		if !isSecondBar {
			cell := f.node(Cell, f.trim(Range{start, end}))
			cell.Text, cell.TextRange = cell.Raw(), cell.Range
			row.add(cell)
		}
		start = end + 1
	}
	return row
}

// cellEnd returns the offset of the bar that ends a cell, or the end of the line.
func (f *File) cellEnd(start, lineEnd int) int {
	inLink := false // Jira writes one as [text|url]
	for i := start; i < lineEnd; i++ {
		switch f.Text[i] {
		case '[':
			inLink = f.notation.wiki
		case ']':
			inLink = false
		case '|':
			isEscaped := f.Text[i-1] == '\\'
			if !isEscaped && !inLink {
				return i
			}
		}
	}
	return lineEnd
}
