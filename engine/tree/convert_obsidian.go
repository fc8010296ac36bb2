package tree

import "strings"

// obsidianComment reads whole lines between two "%%".
func (r *converter) obsidianComment(first int) int {
	const mark = "%%"
	opening := r.lines[first]
	if opening.indent > 0 || !strings.HasPrefix(opening.text, mark) {
		return 0
	}
	for i := first; i < len(r.lines); i++ {
		inner := Range{max(r.lines[i].at.Start, opening.at.Start+len(mark)), r.lines[i].at.End}
		_, after, closed := strings.Cut(r.file.Text[inner.Start:inner.End], mark)
		if !closed {
			continue
		}
		if after != "" {
			return 0
		}
		r.view.show(Range{opening.at.Start, inner.End}, "<!-- -->")
		return i - first + 1
	}
	return 0
}

// callout makes a section of a callout that is titled like one, as "> [!warning] Blockers" is. Any other stays a quote.
func (r *converter) callout(first int) int {
	opening := r.lines[first]
	if opening.indent > 0 || !strings.HasPrefix(opening.text, ">") {
		return 0
	}
	head := strings.TrimLeft(opening.text[1:], " ")
	if !strings.HasPrefix(head, "[!") {
		return 0
	}
	key, value, labelled := cutCallout(head)
	if !labelled || value.Start < value.End || !isSectionName(head[key.Start:key.End]) {
		return 0
	}
	start := len(opening.text) - len(head)
	r.view.showTitled(opening.at, "<callout>", opening.part(start+key.Start, start+key.End))
	last := first
	for strings.HasPrefix(lineAt(r.lines, last+1).text, ">") {
		last++
		l := r.lines[last]
		content := strings.TrimPrefix(l.text[1:], " ")
		r.view.show(Range{l.start, l.at.End - len(content)}, "")
	}
	end := r.lines[last].at.End
	r.view.show(Range{end, end}, "\n</callout>")
	r.lists = r.lists[:0]
	return last - first + 1
}
