package lsp

import (
	"sort"
	"unicode/utf16"
)

// landmark is the offset of a character, and the UTF-16 units that precede it in the whole text.
// Without them, a thousand findings on a line of 800 kB take nine times as long to show.
type landmark struct{ offset, units int }

func landmarksOf(content string) []landmark {
	const stride = 256
	marks, units := []landmark{{}}, 0
	for offset, r := range content {
		if offset >= marks[len(marks)-1].offset+stride {
			marks = append(marks, landmark{offset, units})
		}
		units += utf16.RuneLen(r)
	}
	return marks
}

func (t *text) unitsBefore(offset int) int {
	marks := t.landmarks()
	last := marks[sort.Search(len(marks), func(i int) bool { return marks[i].offset > offset })-1]
	units := last.units
	for _, r := range t.content[last.offset:offset] {
		units += utf16.RuneLen(r)
	}
	return units
}

// offsetAfter returns the offset of the first character that so many units precede.
func (t *text) offsetAfter(wanted int) int {
	marks := t.landmarks()
	last := marks[sort.Search(len(marks), func(i int) bool { return marks[i].units > wanted })-1]
	units := last.units
	for i, r := range t.content[last.offset:] {
		if units >= wanted {
			return last.offset + i
		}
		units += utf16.RuneLen(r)
	}
	return len(t.content)
}
