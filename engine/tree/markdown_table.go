package tree

import "strings"

// Tables are split here because goldmark's extension pads every row to the
// header's width, which makes a wide table cost quadratic memory.

func (f *File) startsTable(header, rule Range) bool {
	dashes := f.Text[rule.Start:rule.End]
	if dashes == "" || isAlphanumeric(dashes[0]) {
		return false
	}
	return strings.Trim(dashes, "|:- \t") == "" && strings.Contains(dashes, "-") &&
		strings.Contains(dashes, "|") && strings.Contains(f.Text[header.Start:header.End], "|")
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
	inLink := false // Jira writes one as [text|url]
	for i := start; start < line.End; i++ {
		if i < line.End && f.notation.wiki {
			inLink = f.Text[i] == '[' || inLink && f.Text[i] != ']'
		}
		atBar := i < line.End && f.Text[i] == '|' && f.Text[i-1] != '\\' && !inLink && len(row.Children) < maxColumns-1
		if !atBar && i < line.End {
			continue
		}
		isSecondBar := f.notation.wiki && i == start
		if !isSecondBar {
			cell := f.node(Cell, f.trim(Range{start, i}))
			cell.Text, cell.TextRange = cell.Raw(), cell.Range
			row.add(cell)
		}
		start = i + 1
	}
	return row
}
