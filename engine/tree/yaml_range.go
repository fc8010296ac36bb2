package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// yamlSource finds byte ranges, since the YAML library gives only a start line and column.
type yamlSource struct {
	text   string // the file up to the end of the YAML
	within Range
	lines  []int
	// The last answer; nodes come in order, so a long line is walked only once.
	line, column, at int
}

func newYAMLSource(text string, within Range) yamlSource {
	source := yamlSource{text: text[:within.End], within: within, lines: []int{within.Start}}
	for i, r := range text[within.Start:within.End] {
		if endsYAMLLine(r) {
			source.lines = append(source.lines, within.Start+i+utf8.RuneLen(r))
		}
	}
	return source
}

// endsYAMLLine agrees with the library, which also counts Unicode's line ends.
func endsYAMLLine(r rune) bool {
	return r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

func (s *yamlSource) offset(line, column int) int {
	if line > len(s.lines) {
		return len(s.text)
	}
	line = max(line, 1)
	if line != s.line || column < s.column {
		s.line, s.column, s.at = line, 1, s.lines[line-1]
	}
	for ; s.column < column && s.at < len(s.text); s.column++ {
		_, size := utf8.DecodeRuneInString(s.text[s.at:])
		s.at += size
	}
	return s.at
}

// scalar returns the whole range of a scalar and that of its text.
func (s *yamlSource) scalar(start int, from *yaml.Node) (whole, text Range, plain bool) {
	quoted := from.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
	block := from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	if from.Value == "" && !quoted && !block {
		return Range{start, start}, Range{start, start}, true
	}
	start = s.skipProperties(start)
	switch {
	case quoted && start < len(s.text):
		end := closingQuote(s.text, start)
		return Range{start, end}, Range{start + 1, max(start+1, end-1)}, false
	case block:
		header := s.skipUntil(start, "\n")
		text = s.follow(header, from.Value)
		return Range{start, text.End}, text, false
	case strings.HasPrefix(s.text[start:], from.Value):
		text = Range{start, start + len(from.Value)}
	default:
		text = s.follow(start, from.Value)
	}
	return text, text, from.Style&yaml.TaggedStyle == 0
}

// follow matches a value against its source, from which it differs only in white space.
func (s *yamlSource) follow(at int, value string) Range {
	found, first := Range{at, at}, true
	for word := range strings.FieldsSeq(value) {
		rest := strings.TrimLeftFunc(s.text[found.End:], unicode.IsSpace)
		if !strings.HasPrefix(rest, word) {
			break
		}
		start := len(s.text) - len(rest)
		found.End = start + len(word)
		if first {
			found.Start, first = start, false
		}
	}
	return found
}

// close sets the end of a collection.
func (s *yamlSource) close(node *Node, from *yaml.Node) {
	end := node.Range.Start
	for _, child := range node.Children {
		end = max(end, child.Range.End)
	}
	if from.Style&yaml.FlowStyle != 0 {
		if len(node.Children) == 0 {
			end = min(s.skipUntil(end, "[{")+1, len(s.text))
		}
		closer := "}"
		if node.Kind == Array {
			closer = "]"
		}
		if next := s.skipBlanks(end, ","); strings.HasPrefix(s.text[next:], closer) {
			end = next + 1
		}
	}
	node.Range.End = end
}

// skipProperties passes the &anchor and the !tag before a value.
func (s *yamlSource) skipProperties(at int) int {
	for at < len(s.text) && (s.text[at] == '&' || s.text[at] == '!') {
		at = s.skipBlanks(s.skipUntil(at, " \t\n"), "")
	}
	return at
}

func (s *yamlSource) skipUntil(at int, stops string) int {
	if i := strings.IndexAny(s.text[at:], stops); i >= 0 {
		return at + i
	}
	return len(s.text)
}

// skipBlanks passes white space, comments and the extra characters.
func (s *yamlSource) skipBlanks(at int, extra string) int {
	for at < len(s.text) {
		switch c := s.text[at]; {
		case c == '#':
			at = s.skipUntil(at, "\n")
		case c <= ' ' || strings.IndexByte(extra, c) >= 0:
			at++
		default:
			return at
		}
	}
	return at
}
