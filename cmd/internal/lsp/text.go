package lsp

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/handofflint/handofflint/engine/tree"
)

const bom = "\uFEFF"

// text is a document as the editor has it: with its own line ends, and perhaps a BOM.
type text struct {
	content string
	// starts holds each line's offset.
	starts []int
	// units gives, for each offset, the UTF-16 units that precede it. Counting them each time would make a long line quadratic.
	units func() []int
}

// span is a range of bytes.
type span struct{ start, end int }

func (s span) in(content string) string { return content[s.start:s.end] }

func newText(content string) *text {
	starts := []int{0}
	for i := range len(content) {
		endsLine := content[i] == '\n' || content[i] == '\r' && !strings.HasPrefix(content[i:], "\r\n")
		if endsLine {
			starts = append(starts, i+1)
		}
	}
	return &text{content, starts, sync.OnceValue(func() []int { return unitsOf(content) })}
}

func unitsOf(content string) []int {
	units := make([]int, 0, len(content)+1)
	count := 0
	for len(units) < len(content) {
		r, size := utf8.DecodeRuneInString(content[len(units):])
		for range size {
			units = append(units, count)
		}
		count += utf16.RuneLen(r)
	}
	return append(units, count)
}

// line returns a line without its end. One past the last is empty.
func (t *text) line(number uint32) string {
	if uint64(number) >= uint64(len(t.starts)) {
		return ""
	}
	end := len(t.content)
	if int(number)+1 < len(t.starts) {
		end = t.starts[number+1]
	}
	return strings.TrimRight(t.content[t.starts[number]:end], "\r\n")
}

func (t *text) lineEnd() string {
	if len(t.starts) == 1 {
		return "\n"
	}
	return t.content[len(t.line(0)):t.starts[1]]
}

// offset takes a position past the end of its line, or of the text, for that end.
func (t *text) offset(at protocol.Position) int {
	if uint64(at.Line) >= uint64(len(t.starts)) {
		return len(t.content)
	}
	start, line := t.starts[at.Line], t.line(at.Line)
	// A line has no more units than bytes.
	if uint64(at.Character) >= uint64(len(line)) {
		return start + len(line)
	}
	return min(sort.SearchInts(t.units(), t.units()[start]+int(at.Character)), start+len(line))
}

func (t *text) position(offset int) protocol.Position {
	line := sort.SearchInts(t.starts, offset+1) - 1
	units := t.units()[offset] - t.units()[t.starts[line]]
	return protocol.Position{Line: uint32(line), Character: uint32(units)}
}

func (t *text) spanOf(at protocol.Range) span {
	start, end := t.offset(at.Start), t.offset(at.End)
	return span{min(start, end), max(start, end)}
}

func (t *text) rangeAt(s span) protocol.Range {
	return protocol.Range{Start: t.position(s.start), End: t.position(s.end)}
}

// rangeOf converts the engine's positions, which start at 1 and do not count a BOM.
func (t *text) rangeOf(start, end tree.Position) protocol.Range {
	convert := func(at tree.Position) protocol.Position {
		converted := protocol.Position{Line: uint32(max(at.Line-1, 0)), Character: uint32(max(at.UTF16Column-1, 0))}
		if converted.Line == 0 && strings.HasPrefix(t.content, bom) {
			converted.Character++
		}
		return converted
	}
	return protocol.Range{Start: convert(start), End: convert(end)}
}

func (t *text) rangeOfNode(file *tree.File, node *tree.Node) protocol.Range {
	return t.rangeOf(file.Position(node.Range.Start), file.Position(node.Range.End))
}

func (t *text) apply(edit protocol.TextEdit) *text {
	at := t.spanOf(edit.Range)
	return newText(t.content[:at.start] + edit.NewText + t.content[at.end:])
}

func precedes(a, b protocol.Position) bool {
	return a.Line < b.Line || a.Line == b.Line && a.Character < b.Character
}
