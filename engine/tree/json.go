package tree

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

type jsonReader struct {
	file    *File
	within  Range
	decoder *jsontext.Decoder
}

func (f *File) readJSON(within Range) {
	source := f.Text[within.Start:within.End]
	if strings.TrimSpace(source) == "" {
		f.fail(Range{}, "the file is empty, but JSON needs a value; write the handoff as an object")
		return
	}
	reader := &jsonReader{file: f, within: within, decoder: jsontext.NewDecoder(bytes.NewBufferString(source))}
	root := reader.value(0)
	if root == nil {
		return
	}
	if rest := strings.TrimLeft(f.Text[root.Range.End:within.End], " \t\n"); rest != "" {
		f.failJSON(within.End-len(rest), "more follows the first JSON value; keep one value per file")
		return
	}
	f.Root = root
}

// token reads one token with its range; ok is false after a fault.
func (r *jsonReader) token() (token jsontext.Token, at Range, ok bool) {
	text := r.file.Text
	start := r.within.Start + int(r.decoder.InputOffset())
	token, err := r.decoder.ReadToken()
	if err != nil {
		r.file.explainJSON(err, r.within)
		return token, at, false
	}
	for text[start] <= ' ' || text[start] == ',' || text[start] == ':' {
		start++
	}
	return token, Range{start, r.within.Start + int(r.decoder.InputOffset())}, true
}

func (r *jsonReader) unquote(token jsontext.Token, at Range) (string, Range) {
	inner := Range{at.Start + 1, at.End - 1}
	text := r.file.Text[inner.Start:inner.End]
	if strings.IndexByte(text, '\\') >= 0 {
		text = token.String()
	}
	return text, inner
}

func (r *jsonReader) value(depth int) *Node {
	token, at, ok := r.token()
	if !ok {
		return nil
	}
	return r.valueFrom(token, at, depth)
}

func (r *jsonReader) valueFrom(token jsontext.Token, at Range, depth int) *Node {
	node := r.file.node(Null, at)
	switch r.file.Text[at.Start] {
	case '{':
		node.Kind = Object
		return r.fill(node, depth+1)
	case '[':
		node.Kind = Array
		return r.fill(node, depth+1)
	case '"':
		node.Kind = String
		node.Text, node.TextRange = r.unquote(token, at)
		return node
	case 'n':
		return node
	case 't', 'f':
		node.Kind = Bool
	default:
		node.Kind = Number
		if _, err := strconv.ParseFloat(node.Raw(), 64); err != nil {
			r.file.fail(at, "this number is past the range of a 64-bit float; write it as a string")
			return nil
		}
	}
	node.Text, node.TextRange = node.Raw(), at
	return node
}

func (r *jsonReader) fill(parent *Node, depth int) *Node {
	if depth > maxDepth {
		r.file.failDepth(parent.Range.Start)
		return nil
	}
	for {
		token, at, ok := r.token()
		if !ok {
			return nil
		}
		var child *Node
		switch opener := r.file.Text[at.Start]; {
		case opener == '}' || opener == ']':
			parent.Range.End = at.End
			return parent
		case parent.Kind == Array:
			child = r.valueFrom(token, at, depth)
		default:
			key, _ := r.unquote(token, at)
			child = r.value(depth)
			if child != nil {
				child.Key, child.KeyRange = key, at
			}
		}
		if child == nil {
			return nil
		}
		parent.add(child)
	}
}

// explainJSON words the decoder's error anew, because its own text quotes the file.
func (f *File) explainJSON(err error, within Range) {
	offset := within.End
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = min(within.Start+int(syntax.ByteOffset), offset), syntax.Err
	}
	cause := err.Error()
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		f.fail(Range{offset, closingQuote(f.Text, offset)}, "duplicate key: this object has it already; keep one")
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		end := len(strings.TrimRight(f.Text[:within.End], " \t\n"))
		f.fail(Range{end, end}, "the JSON ends early: a string, bracket or brace is not closed")
	case strings.Contains(cause, "surrogate"):
		f.fail(Range{offset, offset + len(`\uD800`)}, "a lone surrogate escape is no character; write the whole pair, or the character itself")
	case strings.Contains(cause, "escape"):
		f.fail(Range{offset, offset + 2}, `invalid escape in a string; write a backslash as \\`)
	case strings.Contains(cause, "in string"):
		f.fail(Range{offset, offset + 1}, `a string holds a raw line break or control character; close its quote, or write \n`)
	case strings.Contains(cause, "after object value"), strings.Contains(cause, "after array element"):
		f.failJSON(offset, "invalid JSON: expected a comma or a closing bracket here")
	case strings.Contains(cause, "after object name"):
		f.failJSON(offset, "invalid JSON: expected a colon after the key")
	default:
		f.failJSON(offset, "invalid JSON: expected a key or text in double quotes, a number, true, false, null or a bracket")
	}
}

// failJSON names the habit from another language that stands at the offset, if one does.
func (f *File) failJSON(offset int, otherwise string) {
	rest := f.Text[offset:]
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(rest, prefix) })
	}
	after, comma := strings.CutPrefix(rest, ",")
	after = strings.TrimSpace(after)
	closes := strings.HasPrefix(after, "}") || strings.HasPrefix(after, "]")
	message := otherwise
	switch {
	case starts("//", "/*", "#"):
		message = "JSON has no comments; remove this one"
	case closes && (comma || strings.HasSuffix(strings.TrimSpace(f.Text[:offset]), ",")):
		message = "JSON allows no trailing comma; remove it"
	case starts("NaN", "Infinity", "-Infinity"):
		message = "NaN and Infinity are not JSON numbers; write null or a string"
	case starts("'", "“", "”", "‘"):
		message = "JSON strings take straight double quotes"
	case starts("True", "False", "None"):
		message = "JSON spells its literals true, false and null"
	case starts("```"):
		message = "a Markdown code fence surrounds the JSON; remove it"
	}
	_, size := utf8.DecodeRuneInString(rest)
	f.fail(Range{offset, offset + size}, message)
}

// closingQuote returns the end of the quoted string that starts at the offset.
func closingQuote(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch quote := text[start]; {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return len(text)
}
