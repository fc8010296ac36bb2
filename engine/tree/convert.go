package tree

import "strings"

// converter goes through a text line by line, and shows in a view what Markdown would have written for each.
type converter struct {
	file  *File
	view  *view
	lines []line
	notation

	lists []openItem // the list items that hold the line, outermost first
	// lastTitle is the index of the latest title's last line, or -1.
	lastTitle int
	// named says that the latest title names the whole document.
	named bool
	// hanging says that the lines are the indented text of a title, and so no code.
	hanging bool
	// openPanel is the macro that will end the titled panel that holds the line.
	openPanel string
}

// notation is what the text as a whole is written in. The looser readings are for text that shows no sign of being Markdown.
type notation struct {
	wiki bool // Jira's markup, in which "#" starts a numbered item
	// plain says that at most the document's title is a Markdown heading.
	plain bool
	// bare says that hardly any title is marked at all, so that a short line may be one.
	bare bool
}

func (f *File) convert(within Range, lines []line) (*view, notation) {
	r := converter{file: f, view: &view{within: within, titles: map[int]Range{}}, lines: lines, notation: notationOf(lines), lastTitle: -1}
	for i := 0; i < len(lines); {
		i += r.read(i)
	}
	r.view.render(f.Text)
	return r.view, r.notation
}

func notationOf(lines []line) notation {
	headings, underlined := 0, 0
	for i := 0; i < len(lines); i++ {
		level := lines[i].headingLevel()
		switch {
		case headings == 0 && showsWiki(lines, i):
			return notation{wiki: true, plain: true}
		case level > 1, level == 1 && headings > 0:
			return notation{}
		case level == 1:
			headings++
		case isUnderlined(lines, i):
			underlined++
			i++
		default:
			i += max(verbatimLength(lines, i)-1, 0)
		}
	}
	return notation{plain: true, bare: headings+underlined <= 1}
}

// read converts what starts at a line, and returns how many lines that has.
func (r *converter) read(i int) int {
	if r.lines[i].text == "" {
		return 1
	}
	if r.lines[i].indent == 0 {
		r.hanging = false
	}
	for _, reader := range [...]func(*converter, int) int{
		(*converter).wikiBlock, (*converter).drawnTitle, (*converter).chatCode, (*converter).verbatim, (*converter).obsidianComment,
		(*converter).callout, (*converter).details, (*converter).messageHeader, (*converter).listItem, (*converter).writtenTitle,
	} {
		if count := reader(r, i); count > 0 {
			return count
		}
	}
	r.prose(r.lines[i])
	return 1
}

func (r *converter) prose(l line) {
	if l.indent > 0 {
		if r.hanging && len(r.lists) == 0 {
			r.view.show(l.margin(), "")
		}
		return
	}
	if len(r.lists) == 0 {
		return
	}
	// Markdown takes an unindented line below an item for more of that item. Elsewhere, items are not wrapped.
	_, _, labelled := cutLabel(l.text, true)
	endsList := labelled && !wrapsProse(l.text) || r.lists[0].converted && !startsLower(l.text)
	if r.plain && endsList {
		r.view.show(l.margin(), "\n")
	}
	if endsList || r.file.followsBlankLine(l) {
		r.lists = r.lists[:0]
	}
}

func (f *File) followsBlankLine(l line) bool {
	return strings.HasSuffix(strings.TrimRight(f.Text[:max(l.start-1, 0)], " \t"), "\n")
}

// verbatim passes over code and comments, in which nothing is markup.
func (r *converter) verbatim(i int) int {
	count := verbatimLength(r.lines, i)
	if count > 0 && r.lines[i].indent == 0 {
		r.lists = r.lists[:0]
	}
	return count
}

// verbatimLength returns the number of lines of the fenced code or the comment that starts at a line, or 0.
func verbatimLength(lines []line, first int) int {
	marks, _ := lines[first].fence()
	isComment := strings.HasPrefix(lines[first].text, "<!--")
	if marks == "" && !isComment {
		return 0
	}
	for i := first; i < len(lines); i++ {
		endsComment := isComment && strings.Contains(lines[i].text, "-->")
		endsCode := !isComment && i > first && lines[i].closes(marks)
		if endsComment || endsCode {
			return i - first + 1
		}
	}
	return len(lines) - first
}
