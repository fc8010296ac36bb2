package baseline

import (
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

const (
	directive = "handofflint-disable"
	// wholeFile is the line of a comment that holds for every line.
	wholeFile = 0
)

// Comment is one code of a comment. A comment that names three codes gives three.
type Comment struct {
	// Node is the directive.
	Node         *tree.Node
	Code, Reason string
	// Problem says why the comment is not well-formed, or is empty.
	Problem string
	// lines holds the lines on which it silences a finding.
	lines []int
}

// ReadComments returns a file's comments.
func ReadComments(file *tree.File) []Comment {
	if file.Syntax == tree.JSON {
		return nil
	}
	var comments []Comment
	lines := nextLines{file: file}
	for offset := 0; ; {
		at := strings.Index(file.Text[offset:], directive)
		if at < 0 {
			return comments
		}
		start := offset + at
		line := file.Line(start)
		text, _, _ := strings.Cut(file.Text[start:line.End], "-->")
		offset = start + len(text)
		if opensComment(file, line, start) {
			node := file.At(tree.Range{Start: start, End: start + len(strings.TrimSpace(text))})
			comments = append(comments, parse(node, lines.after(line))...)
		}
	}
}

// nextLines finds the line that a next-line comment means. A formatter sets a comment off
// with a blank line, and several comments may stand in a row, so both are passed over.
type nextLines struct {
	file *tree.File
	// content is the offset of the last answer. Keeping it makes a long run of comments linear.
	content int
}

// after returns the line right below a comment, and the first one that has content.
func (n *nextLines) after(comment tree.Range) []int {
	if n.content <= comment.End {
		n.content = min(comment.End+1, len(n.file.Text))
		for line := range strings.Lines(n.file.Text[n.content:]) {
			if hasContent(line) {
				break
			}
			n.content += len(line)
		}
	}
	return []int{n.file.Position(comment.Start).Line + 1, n.file.Position(n.content).Line}
}

func hasContent(line string) bool {
	line = strings.TrimLeft(line, " \t\n>")
	for _, opener := range [...]string{"<!--", "#"} {
		rest, isComment := strings.CutPrefix(line, opener)
		if isComment && strings.HasPrefix(strings.TrimSpace(rest), directive) {
			return false
		}
	}
	return line != ""
}

// opensComment tells a real comment from one that is shown in code or stands inside a string.
func opensComment(file *tree.File, line tree.Range, start int) bool {
	before := strings.TrimRight(file.Text[line.Start:start], " \t")
	inner, data := file.Enclosing(start), file.Data()
	inYAML := data != nil && (data == file.Root || start >= data.Range.Start && start < data.Range.End)
	if inYAML {
		return strings.HasSuffix(before, "#") && inner.Kind != tree.String
	}
	if !strings.HasSuffix(before, "<!--") || inner.Kind == tree.Code {
		return false
	}
	const reach = 500 // keeps a long line of comments from costing quadratic time
	from := max(line.Start, start-reach)
	to := min(max(inner.Range.End, line.End), start+reach)
	return !prose.InCode(file.Text[from:to], start-from)
}

func parse(node *tree.Node, next []int) []Comment {
	const maxWords = 20
	head, reason, _ := strings.Cut(node.Text, ":")
	words := strings.FieldsFunc(head, func(r rune) bool { return r == ',' || r <= ' ' })
	comment := Comment{Node: node, Reason: strings.TrimSpace(reason)}
	switch words[0] {
	case directive + "-next-line":
		comment.lines = next
	case directive + "-file":
		comment.lines = []int{wholeFile}
	default:
		comment.Problem = "is no directive; write " + directive + "-next-line or " + directive + "-file"
		return []Comment{comment}
	}
	if len(words) == 1 {
		comment.Problem = "names no rule; add the code of the finding that it is for"
		return []Comment{comment}
	}
	var comments []Comment
	for _, code := range words[1:min(len(words), maxWords)] {
		comment.Code = code
		comments = append(comments, comment)
	}
	return comments
}
