package tree

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// bullet is the mark that starts a list item.
type bullet struct {
	length int // in bytes
	// style is the same for all items of one list: the glyph, or "1" for any number.
	style  string
	native bool // Markdown knows it
	// inner says that it marks a sublist, even where pasting has lost the indentation.
	inner bool
	// doubtful says that a line of prose may start the same way.
	doubtful bool
}

// openItem is a list item that may still get a sublist.
type openItem struct {
	style     string
	indent    int // in the file
	column    int // of the bullet in the view
	content   int // the column of its text in the view
	converted bool
}

func cutBullet(text string) (bullet, bool) {
	glyph, size := utf8.DecodeRuneInString(text)
	mark, rest := bullet{length: size, style: text[:size]}, text[size:]
	spaced := startsWithSpace(rest)
	switch glyph {
	case '-', '*', '+':
		mark.native = true
		return mark, spaced
	// A word processor's symbol fonts leave private-use characters.
	case '•', '●', '・', '◆', '❖', '➢', '➤', '►', '▶', '‣', '⁃', '\uF0B7', '\uF0D8', '\uF076':
		return mark, rest != "" && !strings.HasPrefix(rest, mark.style) && !strings.HasPrefix(rest, "\uFE0F")
	case '◦', '○', '▪', '▫', '■', '◇', '\uF0A7':
		// Slack adds a variation selector.
		mark.length = len(text) - len(strings.TrimLeft(rest, "\uFE0E\uFE0F"))
		mark.inner = true
		return mark, startsWithSpace(text[mark.length:])
	case '☐', '☑', '☒':
		return bullet{style: "☐"}, spaced // the box stays, as the start of the item
	case '–', '—', '·':
		mark.doubtful = true
		return mark, spaced
	case '§', 'o':
		if spaced {
			mark.inner = true
			numbered := strings.IndexFunc(strings.TrimSpace(rest), unicode.IsDigit) == 0
			return mark, isTabbed(rest) || glyph == '§' && !numbered
		}
	}
	return cutNumber(text)
}

// cutNumber reads "1.", "1)", "(1)", "1、", "a.", "B)" and "iv.".
func cutNumber(text string) (bullet, bool) {
	const longest = len("viii")
	inner, bracketed := strings.CutPrefix(text, "(")
	length := strings.IndexFunc(inner[:min(len(inner), longest+len("、"))], closesNumber)
	if length <= 0 {
		return bullet{}, false
	}
	number := inner[:length]
	closer, size := utf8.DecodeRuneInString(inner[length:])
	rest := inner[length+size:]
	mark := bullet{length: len(text) - len(rest), style: "1"}
	wide := size > 1
	if !startsWithSpace(rest) && (!wide || strings.IndexFunc(rest, unicode.IsLetter) != 0) {
		return mark, false
	}
	if strings.Trim(number, "0123456789") == "" {
		mark.native, mark.doubtful = !bracketed && !wide, bracketed
		return mark, true
	}
	mark.style, mark.inner, mark.doubtful = "a", true, true
	if strings.Trim(number, "ivx") == "" {
		mark.style = "i"
		return mark, number != "x" // "(x)" is a checkbox
	}
	// "A. Smith" is a name.
	isCapital := unicode.IsUpper(rune(number[0])) && (closer == ')' || isTabbed(rest))
	return mark, length == 1 && (startsLower(number) || isCapital)
}

func closesNumber(r rune) bool { return r == '.' || r == ')' || r == '、' || r == '．' || r == '）' }

func isTabbed(text string) bool {
	return strings.HasPrefix(text, "\t") || strings.HasPrefix(text, "  ")
}

// bulletAt returns the bullet that a line has in its place.
func (r *converter) bulletAt(i int) (bullet, bool) {
	l := lineAt(r.lines, i)
	if r.wiki {
		if mark, ok := cutWikiBullet(l.text); ok {
			return mark, true
		}
	}
	mark, ok := cutBullet(l.text)
	if !ok || isRule(l.text) {
		return mark, false
	}
	if !mark.doubtful || isTabbed(l.text[mark.length:]) {
		return mark, true
	}
	// In Markdown, "(a)" and "(b)" are most often the parts of one sentence.
	if !r.plain && strings.HasPrefix(l.text, "(") {
		return mark, false
	}
	above := lineAt(r.lines, i-1)
	below, _ := cutBullet(lineAt(r.lines, i+1).text)
	inList := slices.ContainsFunc(r.lists, func(item openItem) bool { return item.style == mark.style })
	belowTitle := r.lastTitle == i-1 || above.headingLevel() > 0
	introduced := above.text == "" || belowTitle || isLabel(above.text)
	hasSibling := inList || below.style == mark.style
	_, belowItem := cutBullet(above.text)
	opensSublist := belowItem && strings.HasPrefix(l.text, "a")
	return mark, hasSibling || introduced || opensSublist
}

// listItem shows an item with a dash, indented so that Markdown nests it as its writer meant.
func (r *converter) listItem(i int) int {
	l := r.lines[i]
	mark, ok := r.bulletAt(i)
	if !ok {
		// Below a title, a tab alone makes an item.
		tabbed := r.hanging && r.file.Text[l.start] == '\t'
		if !tabbed || len(r.lists) > 0 && r.lists[0].style != "\t" {
			return 0
		}
		mark = bullet{style: "\t"}
	}
	if r.isIndentedCode(i, mark) {
		return 1
	}
	item := r.place(l.indent, mark)
	text := r.file.trim(l.part(mark.length, len(l.text)))
	lead := r.file.Text[l.start:text.Start]
	item.converted = item.converted || !mark.native || strings.ContainsFunc(lead, isPastedSpace)
	if item.converted {
		item.content = item.column + len("- ")
		r.view.show(l.margin(), strings.Repeat(" ", item.column))
		r.view.show(Range{l.at.Start, text.Start}, "- ")
	} else {
		item.column, item.content = l.indent, columns(lead)
	}
	r.lists = append(r.lists, item)
	return 1
}

func isPastedSpace(r rune) bool { return r == '\u00A0' || r == '\u3000' }

// isIndentedCode tells code that looks like an item from a list that is indented as a whole.
func (r *converter) isIndentedCode(i int, mark bullet) bool {
	l := r.lines[i]
	if l.indent < tabWidth || len(r.lists) > 0 || r.hanging {
		return false
	}
	if mark.native {
		return !r.plain || !isLabel(lineAt(r.lines, i-1).text)
	}
	return !r.plain && r.file.Text[l.start] != '\t'
}

// place closes the items that cannot hold a new one, and returns it with its column in the view.
func (r *converter) place(indent int, mark bullet) openItem {
	if r.wiki && strings.Trim(mark.style, "*#") == "" {
		indent = mark.length - 1 // Jira nests by repeating the mark
	}
	item := openItem{style: mark.style, indent: indent}
	kept := len(r.lists)
	for i, open := range slices.Backward(r.lists) {
		if open.indent < indent {
			break
		}
		isSibling := open.indent == indent && (open.style == mark.style || !mark.inner)
		if open.indent > indent || isSibling {
			kept = i
		}
		if open.indent == indent && open.style == mark.style {
			break
		}
	}
	if kept < len(r.lists) {
		item.column, item.converted = r.lists[kept].column, r.lists[kept].converted && r.lists[kept].column != indent
	}
	r.lists = r.lists[:kept]
	if kept == 0 {
		item.converted = item.converted || indent >= tabWidth
		return item
	}
	parent := r.lists[kept-1]
	item.column, item.converted = parent.content, parent.converted
	return item
}
