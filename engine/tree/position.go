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
	// counts[i] is what precedes byte i*stride. It is built for a long line, so that a column there is found at once.
	countsOnce sync.Once
	counts     []charCount
}

type charCount struct{ points, units int }

const stride = 256

func (c charCount) plus(text string) charCount {
	// A stride may end within a character, so each is counted by its first byte.
	for _, b := range []byte(text) {
		if b >= 0xF0 {
			c.points, c.units = c.points+1, c.units+2
		} else if utf8.RuneStart(b) {
			c.points, c.units = c.points+1, c.units+1
		}
	}
	return c
}

func (f *File) lineStarts() []int {
	index, text := &f.lines, f.unmasked
	index.once.Do(func() {
		index.starts = []int{0}
		offset := 0
		for line := range strings.Lines(text) {
			offset += len(line)
			if line[len(line)-1] == '\n' {
				index.starts = append(index.starts, offset)
			}
		}
	})
	return index.starts
}

// countBetween counts the characters from one offset up to another.
func (f *File) countBetween(start, end int) charCount {
	index, text := &f.lines, f.unmasked
	if end-start <= 4*stride {
		return charCount{}.plus(text[start:end])
	}
	index.countsOnce.Do(func() {
		index.counts = []charCount{{}}
		for i := 0; (i+1)*stride <= len(text); i++ {
			index.counts = append(index.counts, index.counts[i].plus(text[i*stride:(i+1)*stride]))
		}
	})
	before := func(offset int) charCount {
		return index.counts[offset/stride].plus(text[offset-offset%stride : offset])
	}
	first, last := before(start), before(end)
	return charCount{last.points - first.points, last.units - first.units}
}

// Position turns a byte offset into a line and column.
func (f *File) Position(offset int) Position {
	offset = f.Clamp(Range{offset, offset}).Start
	starts := f.lineStarts()
	line := sort.SearchInts(starts, offset+1)
	before := f.countBetween(starts[line-1], offset)
	return Position{line, before.points + 1, before.units + 1}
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
