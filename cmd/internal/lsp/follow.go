package lsp

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// follow returns where a part of the old text has gone. One that was edited is lost if it must stay exact, and else stretches.
// The places that are taken belong to others of the same kind.
func (c changes) follow(old span, exact bool, taken map[span]bool) (moved span, ok bool) {
	marked := old.in(c.before)
	moved = span{c.shift(old.start, true), c.shift(old.end, false)}
	if old.start == old.end {
		return span{moved.end, moved.end}, true
	}
	isLeft := moved.start < moved.end
	if isLeft && moved.in(c.after) == marked && (!exact || c.standsAlike(old, moved)) {
		return moved, true
	}
	if pasted, found := c.findPasted(old, taken); found {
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
func (c changes) findPasted(old span, taken map[span]bool) (nearest span, found bool) {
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
			isNearer := !found || distance(candidate) < distance(nearest)
			if isNearer && !taken[candidate] && c.standsAlike(old, candidate) {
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
