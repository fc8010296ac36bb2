package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

// maxLabel is the length past which text before a colon is a sentence, not a label.
const maxLabel = 80

// statements splits a paragraph's lines into tables, "Key: value" lines and
// prose. The first statement fills item, if that is not nil.
func (f *File) statements(parent, item *Node, lines []Range) {
	var current *Node
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if i+1 < len(lines) && f.startsTable(line, lines[i+1]) {
			introducer(parent).add(f.table(line, lines[i+2:]))
			return
		}
		content := f.Text[line.Start:line.End]
		if f.notation.wiki && isWikiHeader(content) {
			rows := f.wikiRows(lines[i+1:])
			introducer(parent).add(f.table(line, rows))
			current, item = nil, nil
			i += len(rows)
			continue
		}
		key, value, labelled := cutLabel(content, f.notation.plain)
		if current != nil && (!labelled || current.Key == "" && wrapsProse(content)) {
			if current.Text == "" {
				current.TextRange.Start = line.Start
			}
			current.Range.End, current.TextRange.End = line.End, line.End
			current.Text = f.Text[current.TextRange.Start:line.End]
			continue
		}
		if current, item = item, nil; current == nil {
			current = f.node(Paragraph, line)
			if holder := introducer(parent); !labelled && len(holder.Children) == 0 {
				holder.add(current)
			} else {
				parent.add(current)
			}
		}
		current.lead, current.Range.End, current.TextRange = int32(line.Start), line.End, line
		if labelled {
			current.KeyRange = f.trim(Range{line.Start + key.Start, line.Start + key.End})
			current.Key = f.Text[current.KeyRange.Start:current.KeyRange.End]
			current.TextRange = f.trim(Range{line.Start + value.Start, line.Start + value.End})
		}
		current.Text = f.Text[current.TextRange.Start:current.TextRange.End]
	}
}

// wrapsProse reports whether a line with a colon just carries on the sentence above it.
func wrapsProse(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	label, _, _ := strings.Cut(line, ":")
	return unicode.IsLower(first) && strings.Count(label, " ") > 1
}

func hasValue(line string) bool {
	_, value, ok := cutLabel(line, false)
	return ok && value.Start < value.End
}

// cutLabel finds the key and value of a line in any of the forms "Key: v",
// "**Key:** v", "**Key**: v", "**Key** - v", "**Key**", "【Key】v", "<key>v</key>", "key:: v" and "[!note] Key".
// One star is bold too in plain text, as in Slack and Jira. In Markdown it makes a label only with a colon.
func cutLabel(line string, plain bool) (key, value Range, ok bool) {
	if strings.HasPrefix(line, "[!") {
		return cutCallout(line)
	}
	if strings.HasPrefix(line, "<") {
		return cutElement(line)
	}
	// An emoji or arrow may stand before the label.
	rest := strings.TrimLeftFunc(withoutShortcode(line), func(r rune) bool {
		return r == ' ' || r >= utf8.RuneSelf && r != '【' && !unicode.IsLetter(r)
	})
	start := len(line) - len(rest)
	for _, marks := range [...][2]string{{"**", "**"}, {"__", "__"}, {"【", "】"}} {
		if strings.HasPrefix(rest, marks[0]) {
			return cutBold(line, start+len(marks[0]), marks[1])
		}
	}
	if opensWithStar(rest, plain) {
		return cutBold(line, start+len("*"), "*")
	}
	colon, after := findColon(line, start, len(line))
	return Range{start, colon}, Range{after, len(line)}, colon > start
}

func opensWithStar(text string, plain bool) bool {
	if !strings.HasPrefix(text, "*") {
		return false
	}
	inner, after, closed := strings.Cut(text[1:], "*")
	hasColon := strings.HasSuffix(inner, ":") || strings.HasPrefix(after, ":")
	return closed && !startsWithSpace(inner) && (plain || hasColon)
}

// cutCallout reads the first line of one of Obsidian's callouts, whose title is a label. Without a title, its type is.
func cutCallout(line string) (key, value Range, ok bool) {
	kind, title, closed := strings.Cut(line[len("[!"):], "]")
	if !closed || !isTagName(kind) {
		return key, value, false
	}
	title = strings.TrimLeft(title, "+- ")
	start, end := len(line)-len(title), Range{len(line), len(line)}
	if title == "" {
		return Range{len("[!"), len("[!") + len(kind)}, end, true
	}
	if colon, after := findColon(line, start, len(line)); colon > start {
		return Range{start, colon}, Range{after, len(line)}, true
	}
	return Range{start, len(line)}, end, len(title) <= maxLabel && !strings.HasSuffix(title, ".")
}

func cutBold(line string, start int, closer string) (key, value Range, ok bool) {
	length := strings.Index(line[start:min(len(line), start+2*maxLabel)], closer)
	if length <= 0 {
		return key, value, false
	}
	end := start + length
	after := end + len(closer)
	colon, afterColon := findColon(line, start, end)
	if colon > start && strings.TrimSpace(line[afterColon:end]) == "" {
		return Range{start, colon}, Range{after, len(line)}, true
	}
	rest := strings.TrimLeft(line[after:], " ")
	if aside := strings.IndexByte(rest, ')'); strings.HasPrefix(rest, "(") && aside > 0 && strings.HasPrefix(rest[aside+1:], ":") {
		rest = rest[aside+1:]
	}
	for _, separator := range [...]string{":", "：", "— ", "– ", "- ", "→ "} {
		if strings.HasPrefix(rest, separator) {
			return Range{start, end}, Range{len(line) - len(rest) + len(separator), len(line)}, true
		}
	}
	if colon > start {
		return Range{start, colon}, Range{afterColon, len(line)}, true
	}
	last, _ := utf8.DecodeLastRuneInString(line[:end])
	return Range{start, end}, Range{after, len(line)}, (rest == "" || closer == "】") && !strings.ContainsRune(".!。", last)
}

// mayEndLabel holds the first byte of each mark that findColon looks at.
var mayEndLabel = [256]bool{'`': true, ':': true, 0xEF: true, '.': true, '[': true}

// findColon returns where a label's colon starts and ends, or -1. The colon of
// a URL, a time or a code span is none.
func findColon(line string, start, end int) (colon, after int) {
	for i := start; i < min(end, start+maxLabel); i++ {
		switch c := line[i]; {
		case !mayEndLabel[c]:
			continue
		case c == '`':
			length := codeSpanLength(line[i:end])
			if length == 0 {
				return -1, -1 // the span may go on in the next line
			}
			i += length - 1
		case c == ':' && (strings.HasPrefix(line[i:end], ":: ") || line[i:end] == "::"):
			return i, i + len("::")
		case c == ':' && (i+1 == end || line[i+1] <= ' ' || line[i+1] >= utf8.RuneSelf):
			return i, i + 1
		case c == "："[0] && strings.HasPrefix(line[i:end], "："):
			return i, i + len("：")
		case c == '.' && i+1 < end && line[i+1] == ' ' && i > start+3, c == '[':
			return -1, -1
		}
	}
	return -1, -1
}

// codeSpanLength returns the length of the code span that a text starts with, or 0.
func codeSpanLength(text string) int {
	for span := range prose.CodeSpans(text) {
		if span.Start == 0 {
			return span.End
		}
		break
	}
	return 0
}

func cutElement(line string) (key, value Range, ok bool) {
	start := len(line) - len(strings.TrimPrefix(line, "<details>"))
	name, _, _ := strings.Cut(line[min(start+1, len(line)):], ">")
	inner := Range{start + len(name) + 2, len(line) - len(name) - 3}
	if !isTagName(name) || inner.Start > inner.End || line[inner.End:] != "</"+name+">" {
		return key, value, false
	}
	switch name {
	case "ul", "ol", "li", "p", "div", "span":
		return key, value, false
	case "summary", "b", "strong", "h1", "h2", "h3", "h4":
		// These show a title, but <summary> may also hold a whole account.
		if inner.End-inner.Start < maxLabel/2 {
			return inner, Range{len(line), len(line)}, inner.Start < inner.End
		}
	}
	return Range{start + 1, start + 1 + len(name)}, inner, true
}
