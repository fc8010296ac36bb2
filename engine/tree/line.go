package tree

import (
	"sort"
	"strings"
	"unicode"
)

// line is one line of a file.
type line struct {
	text   string // without the space around it
	at     Range  // of the text
	start  int    // of the line, before its indentation
	indent int    // in columns
}

func (f *File) splitLines(within Range) []line {
	source := f.Text[within.Start:within.End]
	lines := make([]line, 0, strings.Count(source, "\n")+1)
	start := within.Start
	for whole := range strings.Lines(source) {
		at := f.trim(Range{start, start + len(whole)})
		lines = append(lines, line{f.Text[at.Start:at.End], at, start, columns(f.Text[start:at.Start])})
		start += len(whole)
	}
	return lines
}

// linesIn returns the lines that start within a range.
func linesIn(lines []line, within Range) []line {
	from := func(offset int) int {
		return sort.Search(len(lines), func(i int) bool { return lines[i].start >= offset })
	}
	return lines[from(within.Start):from(within.End)]
}

func columns(indentation string) int {
	count := 0
	for _, r := range indentation {
		switch r {
		case '\t':
			count += tabWidth - count%tabWidth
		case '\u3000':
			count += 2
		default:
			count++
		}
	}
	return count
}

// tabWidth is also the indentation at which Markdown sees code.
const tabWidth = 4

// lineAt returns a blank line for an index outside the list.
func lineAt(lines []line, i int) line {
	if i < 0 || i >= len(lines) {
		return line{}
	}
	return lines[i]
}

// nextFilled returns the index of the first line from i on that is not blank, or the number of lines.
func nextFilled(lines []line, i int) int {
	for i < len(lines) && lines[i].text == "" {
		i++
	}
	return i
}

// margin returns the range of the line's indentation.
func (l line) margin() Range { return Range{l.start, l.at.Start} }

// part returns the range of text[start:end].
func (l line) part(start, end int) Range { return Range{l.at.Start + start, l.at.Start + end} }

// trimmed returns the range of the text without space and the given marks at its ends.
func (l line) trimmed(marks string) Range {
	isMark := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(marks, r) }
	rest := strings.TrimLeftFunc(l.text, isMark)
	start := len(l.text) - len(rest)
	return l.part(start, start+len(strings.TrimRightFunc(rest, isMark)))
}

// headingLevel returns the level of a heading such as "## Title", or 0.
func (l line) headingLevel() int {
	const deepest = 6
	rest := strings.TrimLeft(l.text, "#")
	level := len(l.text) - len(rest)
	if level == 0 || level > deepest || l.indent >= tabWidth || !startsWithSpace(rest) {
		return 0
	}
	return level
}

// fence returns the run of backticks or tildes that makes the line a code fence, and what follows it.
func (l line) fence() (marks, info string) {
	if !strings.HasPrefix(l.text, "```") && !strings.HasPrefix(l.text, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(l.text, l.text[:1])
	if strings.Contains(info, "`") {
		return "", ""
	}
	return l.text[:len(l.text)-len(info)], strings.TrimSpace(info)
}

// closes reports whether the line ends the code that a fence of these marks opened.
func (l line) closes(opening string) bool {
	marks, info := l.fence()
	return strings.HasPrefix(marks, opening) && info == ""
}

func startsWithSpace(text string) bool {
	for _, first := range text {
		return unicode.IsSpace(first)
	}
	return false
}

func isLowerASCII(c byte) bool { return 'a' <= c && c <= 'z' }
