package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

// maxLabel is the length past which text before a colon is a sentence, not a label.
const maxLabel = 80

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
	rest := strings.TrimLeftFunc(withoutShortcode(line), isOrnament)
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

// isOrnament reports what may stand before a label: a space, an emoji or an arrow.
func isOrnament(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' '
	}
	return r != '【' && !unicode.IsLetter(r)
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

// cutBold reads a label that lies between marks. Start is the offset after the opening one.
func cutBold(line string, start int, closer string) (key, value Range, ok bool) {
	length := strings.Index(line[start:min(len(line), start+2*maxLabel)], closer)
	if length <= 0 {
		return key, value, false
	}
	end := start + length
	after := end + len(closer)
	colon, afterColon := findColon(line, start, end)
	holdsColon := colon > start
	if holdsColon && strings.TrimSpace(line[afterColon:end]) == "" { // **Key:** value
		return Range{start, colon}, Range{after, len(line)}, true
	}
	rest := withoutAside(strings.TrimLeft(line[after:], " "))
	for _, separator := range [...]string{":", "：", "— ", "– ", "- ", "→ "} {
		if strings.HasPrefix(rest, separator) {
			return Range{start, end}, Range{len(line) - len(rest) + len(separator), len(line)}, true
		}
	}
	if holdsColon { // **Key: value**
		return Range{start, colon}, Range{afterColon, len(line)}, true
	}
	last, _ := utf8.DecodeLastRuneInString(line[:end])
	isSentence := strings.ContainsRune(".!。", last)
	needsNoSeparator := rest == "" || closer == "】"
	return Range{start, end}, Range{after, len(line)}, needsNoSeparator && !isSentence
}

// withoutAside drops a remark between a label and its colon, as in "**Tests** (unit): pass".
func withoutAside(rest string) string {
	if !strings.HasPrefix(rest, "(") {
		return rest
	}
	_, after, _ := strings.Cut(rest, ")")
	if !strings.HasPrefix(after, ":") {
		return rest
	}
	return after
}

// wideColon is the colon of Chinese and Japanese, which needs no space after it.
const wideColon = "："

// findColon returns where a label's colon starts and ends, or -1. The colon of
// a URL, a time or a code span is none.
func findColon(line string, start, end int) (colon, after int) {
	const longestNumbering = len("1.2") // the full stop in "1.2. Goal:" ends no sentence
	for i := start; i < min(end, start+maxLabel); i++ {
		rest := line[i:end]
		switch {
		case rest[0] == '`':
			length := codeSpanLength(rest)
			if length == 0 {
				return -1, -1 // the span may go on in the next line
			}
			i += length - 1
		case rest == "::" || strings.HasPrefix(rest, ":: "):
			return i, i + len("::")
		case rest[0] == ':' && mayFollowColon(rest[1:]):
			return i, i + len(":")
		case strings.HasPrefix(rest, wideColon):
			return i, i + len(wideColon)
		case strings.HasPrefix(rest, ". ") && i-start > longestNumbering:
			return -1, -1 // a sentence ends before any colon
		case rest[0] == '[':
			return -1, -1
		}
	}
	return -1, -1
}

// mayFollowColon tells what follows a label's colon from the rest of "http://" or "9:05".
func mayFollowColon(text string) bool {
	return text == "" || text[0] <= ' ' || text[0] >= utf8.RuneSelf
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

// cutElement reads a line such as "<goal>Ship it</goal>".
func cutElement(line string) (key, value Range, ok bool) {
	start := len(line) - len(strings.TrimPrefix(line, "<details>"))
	name, _, _ := strings.Cut(line[min(start+1, len(line)):], ">")
	inner := Range{start + len(name) + len("<>"), len(line) - len(name) - len("</>")}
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
