package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// statements splits a paragraph's lines into tables, "Key: value" lines and
// prose. The first statement fills item, if that is not nil.
func (f *File) statements(parent, item *Node, lines []Range) {
	var current *Node
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if i+1 < len(lines) && f.startsTable(line, lines[i+1]) {
			introducer(parent).add(f.table(line, lines[i+2:]))
			return
		}
		content := f.Text[line.Start:line.End]
		if f.notation.wiki && isWikiHeader(content) {
			rows := f.wikiRows(lines[i+1:])
			introducer(parent).add(f.table(line, rows))
			current, item = nil, nil
			i += len(rows)
			continue
		}
		key, value, labelled := cutLabel(content, f.notation.plain)
		carriesOn := current != nil && (!labelled || current.Key == "" && wrapsProse(content))
		if carriesOn {
			f.extendStatement(current, line)
			continue
		}
		current, item = item, nil
		if current == nil {
			current = f.addParagraph(parent, line, labelled)
		}
		current.lead, current.Range.End, current.TextRange = int32(line.Start), line.End, line
		if labelled {
			current.KeyRange = f.trim(Range{line.Start + key.Start, line.Start + key.End})
			current.Key = f.Text[current.KeyRange.Start:current.KeyRange.End]
			current.TextRange = f.trim(Range{line.Start + value.Start, line.Start + value.End})
		}
		current.Text = f.Text[current.TextRange.Start:current.TextRange.End]
	}
}

// extendStatement adds a line to a statement's text. Below a bare "Key:", the text starts with that line.
func (f *File) extendStatement(statement *Node, line Range) {
	if statement.Text == "" {
		statement.TextRange.Start = line.Start
	}
	statement.Range.End, statement.TextRange.End = line.End, line.End
	statement.Text = f.Text[statement.TextRange.Start:line.End]
}

// addParagraph starts a paragraph. Prose goes under a bare "Key:" above it, if that holds nothing yet.
func (f *File) addParagraph(parent *Node, line Range, labelled bool) *Node {
	paragraph := f.node(Paragraph, line)
	holder := introducer(parent)
	if labelled || len(holder.Children) > 0 {
		holder = parent
	}
	holder.add(paragraph)
	return paragraph
}

// wrapsProse reports whether a line with a colon just carries on the sentence above it.
func wrapsProse(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	label, _, _ := strings.Cut(line, ":")
	return unicode.IsLower(first) && strings.Count(label, " ") > 1
}
