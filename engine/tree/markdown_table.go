package tree

import "strings"

// Tables are split here because goldmark's extension pads every row to the
// header's width, which makes a wide table cost quadratic memory.

func (f *File) startsTable(header, rule Range) bool {
	dashes := f.Text[rule.Start:rule.End]
	return strings.Trim(dashes, "|:- \t") == "" && strings.Contains(dashes, "-") &&
		strings.Contains(dashes, "|") && strings.Contains(f.Text[header.Start:header.End], "|")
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
	for i := start; start < line.End; i++ {
		if i == line.End || f.Text[i] == '|' && f.Text[i-1] != '\\' && len(row.Children) < maxColumns-1 {
			cell := f.node(Cell, f.trim(Range{start, i}))
			cell.Text, cell.TextRange = cell.Raw(), cell.Range
			row.add(cell)
			start = i + 1
		}
	}
	return row
}
