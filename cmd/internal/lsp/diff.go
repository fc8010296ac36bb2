package lsp

import (
	"slices"
	"strings"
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
