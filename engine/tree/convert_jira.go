package tree

import "strings"

// wikiFence is longer than any fence within the code.
const wikiFence = "~~~~~~~~~~~~~~~~"

// showsWiki reports a line that only Jira's markup would have.
func showsWiki(lines []line, i int) bool {
	l := lines[i]
	if l.indent >= tabWidth {
		return false
	}
	macro, _ := cutMacro(l.text)
	hasWikiMarks := wikiLevel(l.text) > 0 || macro != "" || isWikiHeader(l.text)
	// "# one" over "# two" is a list if a label introduces it.
	isNumbered := l.headingLevel() == 1 && lineAt(lines, i+1).headingLevel() > 0 && isLabel(lineAt(lines, i-1).text)
	isNested := strings.HasPrefix(l.text, "** ") && strings.HasPrefix(lineAt(lines, i-1).text, "* ")
	return hasWikiMarks || isNumbered || isNested
}

// wikiLevel returns the level of a heading such as "h2. Title", or 0.
func wikiLevel(text string) int {
	hasForm := len(text) > len("h1. ") && text[0] == 'h' && text[2:4] == ". "
	if !hasForm || text[1] < '1' || text[1] > '6' {
		return 0
	}
	return int(text[1] - '0')
}

// isWikiHeader reports the first row of a table, as in "||Blocker||Owner||".
func isWikiHeader(text string) bool {
	return strings.HasPrefix(text, "||") && strings.HasSuffix(text, "||") && strings.Trim(text, "| ") != ""
}

// cutMacro returns the name and the length of the macro that starts a text, as "{code:go}" does.
func cutMacro(text string) (name string, length int) {
	if !strings.HasPrefix(text, "{") {
		return "", 0
	}
	inner, _, closed := strings.Cut(text[1:], "}")
	name, _, _ = strings.Cut(inner, ":")
	switch name {
	case "code", "noformat", "panel", "quote", "info", "note", "tip", "warning":
		if closed {
			return name, len(inner) + len("{}")
		}
	}
	return "", 0
}

// cutWikiBullet reads a run of marks such as "**" or "#*".
func cutWikiBullet(text string) (bullet, bool) {
	rest := strings.TrimLeft(text, "*#")
	length := len(text) - len(rest)
	return bullet{length: length, style: text[:length]}, length > 0 && startsWithSpace(rest)
}

func (r *converter) wikiBlock(i int) int {
	if !r.wiki {
		return 0
	}
	l := r.lines[i]
	if level := wikiLevel(l.text); level > 0 {
		return r.title(i, i, level, r.file.trim(l.part(len("h1. "), len(l.text))))
	}
	name, length := cutMacro(l.text)
	switch name {
	case "":
		return 0
	case "code", "noformat":
		return r.codeBetween(i, length, "{"+name+"}")
	}
	r.panel(l, length)
	return 1
}

// codeBetween shows code in a fence, from an opening mark of that length to the closer. Both may share their lines with the code.
func (r *converter) codeBetween(first, length int, closer string) int {
	opening := r.lines[first].part(0, length)
	r.lists = r.lists[:0]
	r.view.show(r.lines[first].margin(), "")
	r.view.show(opening, wikiFence+"\n")
	for i := first; i < len(r.lines); i++ {
		start := max(r.lines[i].at.Start, opening.End)
		if at := strings.Index(r.file.Text[start:r.lines[i].at.End], closer); at >= 0 {
			r.view.show(Range{start + at, start + at + len(closer)}, "\n"+wikiFence+"\n")
			return i - first + 1
		}
	}
	return len(r.lines) - first
}

// panel makes a section of a panel that has a title. Any other is only a frame around its text.
func (r *converter) panel(l line, length int) {
	macro := l.part(0, length)
	r.lists = r.lists[:0]
	r.view.show(l.margin(), "")
	_, options, titled := strings.Cut(l.text[:length], "title=")
	switch {
	case titled:
		start := length - len(options)
		r.view.showTitled(macro, "<panel>\n", r.file.trim(l.part(start, start+strings.IndexAny(options, "|}"))))
		r.openPanel = l.text[:strings.IndexAny(l.text, ":}")] + "}"
	case l.text[:length] == r.openPanel:
		r.view.show(macro, "</panel>\n")
		r.openPanel = ""
	default:
		r.view.show(macro, "\n")
	}
}
