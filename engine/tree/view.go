package tree

import (
	"sort"
	"strings"
)

// view is a part of a file as the Markdown parser is shown it. The marks of other notations, such as
// "h2." or "●", are spelt as Markdown's there, and every offset leads back to the real text.
type view struct {
	text   string
	within Range
	// changes is sorted, and no two overlap.
	changes []change
	// titles holds the titles that the view leaves out, by where their heading or tag starts in the file.
	titles map[int]Range
}

// change shows a range of the file as other text.
type change struct {
	real  Range
	text  string
	start int // in the view
}

// show spells a range of the file differently. Ranges must come in order.
func (v *view) show(at Range, text string) {
	start := at.Start - v.within.Start
	if count := len(v.changes); count > 0 {
		last := v.changes[count-1]
		start = last.start + len(last.text) + at.Start - last.real.End
	}
	v.changes = append(v.changes, change{at, text, start})
}

// showTitled shows a range as a heading or a tag, which gets its title from the file.
func (v *view) showTitled(at Range, markup string, title Range) {
	v.titles[at.Start] = title
	v.show(at, markup)
}

// render makes the view's text from the file's.
func (v *view) render(source string) {
	if len(v.changes) == 0 {
		v.text = source[v.within.Start:v.within.End]
		return
	}
	var out strings.Builder
	offset := v.within.Start
	for _, each := range v.changes {
		out.WriteString(source[offset:each.real.Start])
		out.WriteString(each.text)
		offset = each.real.End
	}
	out.WriteString(source[offset:v.within.End])
	v.text = out.String()
}

// real returns the place in the file of an offset in the view. Within a change, that is its start.
func (v *view) real(offset int) int {
	after := sort.Search(len(v.changes), func(i int) bool { return v.changes[i].start > offset })
	if after == 0 {
		return v.within.Start + offset
	}
	last := v.changes[after-1]
	beyond := offset - last.start - len(last.text)
	if beyond < 0 {
		return last.real.Start
	}
	return last.real.End + beyond
}
