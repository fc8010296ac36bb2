package tree

import "strings"

// details makes a section of <details>, titled by its <summary>.
func (r *converter) details(i int) int {
	title, count := r.file.cutSummary(r.lines, i)
	if count == 0 || r.lines[i].indent > 0 {
		return 0
	}
	r.view.showTitled(Range{r.lines[i].at.Start, r.lines[i+count-1].at.End}, "<details>", title)
	r.lists = r.lists[:0]
	return count
}

// cutSummary reads the opening of a <details> block, and returns its title and its number of lines, or 0.
func (f *File) cutSummary(lines []line, first int) (title Range, count int) {
	const maxLines = 4
	if !strings.HasPrefix(lines[first].text, "<details") {
		return title, 0
	}
	for count = 1; count <= min(maxLines, len(lines)-first); count++ {
		end := lines[first+count-1].at.End
		opening, closed := strings.CutSuffix(f.Text[lines[first].at.Start:end], "</summary>")
		_, inner, opened := strings.Cut(opening, "<summary>")
		if !closed || !opened {
			continue
		}
		end -= len("</summary>")
		title = f.withoutTags(Range{end - len(inner), end})
		// A summary may also hold a whole account, or a value, which must stay text.
		if text := f.Text[title.Start:title.End]; text == "" || len(text) > maxLabel || hasValue(text) {
			return title, 0
		}
		return title, count
	}
	return title, 0
}

// withoutTags narrows a range to what lies inside tags such as <b> and </b>.
func (f *File) withoutTags(at Range) Range {
	for {
		at = f.trim(at)
		text := f.Text[at.Start:at.End]
		name, rest, _ := strings.Cut(strings.TrimPrefix(text, "<"), ">")
		inner, closed := strings.CutSuffix(rest, "</"+name+">")
		if !closed {
			return at
		}
		at.Start = at.End - len(rest)
		at.End = at.Start + len(inner)
	}
}
