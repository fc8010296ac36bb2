package tree

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Position is a place in a file. Lines and columns start at 1.
type Position struct {
	Line        int
	Column      int // in code points
	UTF16Column int // in UTF-16 code units, as SARIF and editors count
}

// lineIndex is built when the first position is asked for; a clean file needs none.
type lineIndex struct {
	once   sync.Once
	starts []int
	// trailing holds the offsets of the bytes that start no character, and paired those of the characters that take
	// two UTF-16 units. With them, a column is found at once however long its line is.
	wideOnce         sync.Once
	trailing, paired []int
}

func (f *File) lineStarts() []int {
	index, text := &f.lines, f.unmasked
	index.once.Do(func() {
		index.starts = make([]int, strings.Count(text, "\n")+1)
		for i, start := range index.starts[:len(index.starts)-1] {
			index.starts[i+1] = start + strings.IndexByte(text[start:], '\n') + 1
		}
	})
	return index.starts
}

// countBetween counts the code points and the UTF-16 units from one offset up to another.
func (f *File) countBetween(start, end int) (points, units int) {
	index := &f.lines
	index.wideOnce.Do(func() {
		for offset, b := range []byte(f.unmasked) {
			if b >= 0xF0 {
				index.paired = append(index.paired, offset)
			} else if !utf8.RuneStart(b) {
				index.trailing = append(index.trailing, offset)
			}
		}
	})
	count := func(offsets []int) int { return sort.SearchInts(offsets, end) - sort.SearchInts(offsets, start) }
	points = end - start - count(index.trailing)
	return points, points + count(index.paired)
}

// Position turns a byte offset into a line and column.
func (f *File) Position(offset int) Position {
	offset = f.Clamp(Range{offset, offset}).Start
	starts := f.lineStarts()
	line := sort.SearchInts(starts, offset+1)
	points, units := f.countBetween(starts[line-1], offset)
	return Position{line, points + 1, units + 1}
}

// Line returns the range of the line that holds the offset, without its line end.
func (f *File) Line(offset int) Range {
	starts := f.lineStarts()
	next := sort.SearchInts(starts, max(offset, 0)+1)
	if next == len(starts) {
		return Range{starts[next-1], len(f.Text)}
	}
	return Range{starts[next-1], starts[next] - 1}
}

func (f *File) firstLine(r Range) Range {
	return Range{r.Start, min(r.End, f.Line(r.Start).End)}
}
