package lsp

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

// changes is the difference between two texts.
type changes struct {
	before, after string
	hunks         []hunk
}

// hunk is a part of the old text, and the part of the new one that stands in its place.
type hunk struct{ old, new span }

// diff compares lines, and then narrows each hunk. A diff of characters would find likenesses between unrelated words.
func diff(before, after string) changes {
	c := changes{before: before, after: after}
	shift := 0
	for _, edit := range udiff.Lines(before, after) {
		whole := hunk{span{edit.Start, edit.End}, span{edit.Start + shift, edit.Start + shift + len(edit.New)}}
		shift += len(edit.New) - (edit.End - edit.Start)
		for _, part := range c.byLine(whole) {
			if part.old.in(before) != part.new.in(after) {
				c.hunks = append(c.hunks, c.narrow(part))
			}
		}
	}
	return c
}

// byLine splits a hunk that has as many lines as before, so that what lies between its changes stays out of it.
func (c changes) byLine(h hunk) []hunk {
	oldLines := slices.Collect(strings.Lines(h.old.in(c.before)))
	newLines := slices.Collect(strings.Lines(h.new.in(c.after)))
	if len(oldLines) != len(newLines) {
		return []hunk{h}
	}
	var parts []hunk
	from, to := h.old.start, h.new.start
	for i := range oldLines {
		part := hunk{span{from, from + len(oldLines[i])}, span{to, to + len(newLines[i])}}
		parts = append(parts, part)
		from, to = part.old.end, part.new.end
	}
	return parts
}

// narrow leaves out what both sides start and end with.
func (c changes) narrow(h hunk) hunk {
	hasRoom := func() bool { return h.old.start < h.old.end && h.new.start < h.new.end }
	for hasRoom() && c.before[h.old.start] == c.after[h.new.start] {
		h.old.start++
		h.new.start++
	}
	for !isBoundary(c.before, h.old.start) || !isBoundary(c.after, h.new.start) {
		h.old.start--
		h.new.start--
	}
	for hasRoom() && c.before[h.old.end-1] == c.after[h.new.end-1] {
		h.old.end--
		h.new.end--
	}
	for !isBoundary(c.before, h.old.end) || !isBoundary(c.after, h.new.end) {
		h.old.end++
		h.new.end++
	}
	return h
}

// isBoundary reports whether an offset lies neither inside a character nor inside a line end.
func isBoundary(content string, offset int) bool {
	if offset <= 0 || offset >= len(content) {
		return true
	}
	return utf8.RuneStart(content[offset]) && content[offset-1:offset+1] != "\r\n"
}

// follow returns where a part of the old text has gone. One that was edited is lost if it must stay exact, and else stretches.
func (c changes) follow(old span, exact bool) (moved span, ok bool) {
	marked := old.in(c.before)
	moved = span{c.shift(old.start, true), c.shift(old.end, false)}
	if old.start == old.end {
		return span{moved.end, moved.end}, true
	}
	isLeft := moved.start < moved.end
	if isLeft && moved.in(c.after) == marked && (!exact || c.standsAlike(old, moved)) {
		return moved, true
	}
	if pasted, found := c.findPasted(old); found {
		return pasted, true
	}
	return moved, isLeft && !exact
}

// shift moves an offset. What is typed right at the start or end of a part stays outside it.
func (c changes) shift(offset int, isStart bool) int {
	by := 0
	for _, h := range c.hunks {
		isAhead := offset < h.old.start || offset == h.old.start && !isStart
		if isAhead {
			break
		}
		if offset < h.old.end && isStart {
			return h.new.end
		}
		if offset < h.old.end {
			return h.new.start
		}
		by = h.new.end - h.old.end
	}
	return offset + by
}

// findPasted looks for a part in the lines that changed: it may have been moved, or have edits on both sides.
// It takes the nearest.
func (c changes) findPasted(old span) (nearest span, found bool) {
	marked, expected := old.in(c.before), c.shift(old.start, false)
	distance := func(s span) int { return max(s.start-expected, expected-s.start) }
	for _, h := range c.hunks {
		from := max(0, h.new.start-len(marked)+1)
		until := min(len(c.after), h.new.end+len(marked)-1)
		for from < until {
			at := strings.Index(c.after[from:until], marked)
			if at < 0 {
				break
			}
			candidate := span{from + at, from + at + len(marked)}
			if c.standsAlike(old, candidate) && (!found || distance(candidate) < distance(nearest)) {
				nearest, found = candidate, true
			}
			from = candidate.end
		}
	}
	return nearest, found
}

// standsAlike reports whether a name has not grown at either end, as a.ts does into a.tsx or src/a.ts.
func (c changes) standsAlike(old, moved span) bool {
	wasBefore, _ := utf8.DecodeLastRuneInString(c.before[:old.start])
	isBefore, _ := utf8.DecodeLastRuneInString(c.after[:moved.start])
	wasAfter, _ := utf8.DecodeRuneInString(c.before[old.end:])
	isAfter, _ := utf8.DecodeRuneInString(c.after[moved.end:])
	joins := func(was, is rune) bool {
		return is != was && (unicode.IsLetter(is) || unicode.IsDigit(is) || strings.ContainsRune("/_-", is))
	}
	return !joins(wasBefore, isBefore) && !joins(wasAfter, isAfter)
}
