// Package tree reads JSON, YAML and Markdown into one kind of node, each with
// its exact range in the file.
package tree

import (
	"iter"
	"sort"
	"strconv"
	"strings"
)

// Kind says what a node is.
type Kind uint8

// The first seven kinds are data, from JSON, YAML or frontmatter; the rest are Markdown.
const (
	Absent Kind = iota // stands for a key that is not there; see [Node.Slot]
	Null
	Bool
	Number
	String
	Object
	Array
	Document  // the root of a Markdown file
	Section   // a heading or a <tag>, holding all that is under it
	Paragraph // prose, or one "Key: value" line with what it introduces
	Item      // a list item
	Quote
	Table
	Row
	Cell // keyed by its column's header
	Code
	Comment
)

func (k Kind) String() string {
	return [...]string{"absent", "null", "bool", "number", "string", "object", "array", "document",
		"section", "paragraph", "item", "quote", "table", "row", "cell", "code", "comment"}[k]
}

// Box is the state of a list item's checkbox.
type Box uint8

// The states of a checkbox.
const (
	NoBox Box = iota
	Unchecked
	Checked
)

// Range is a half-open range of bytes in [File.Text].
type Range struct{ Start, End int }

// Overlaps reports whether the two ranges share a byte.
func (r Range) Overlaps(other Range) bool { return r.Start < other.End && other.Start < r.End }

// Node is a part of a document. Rules share nodes, and must not change them.
type Node struct {
	Kind     Kind
	Box      Box
	Level    uint8 // of a heading; 0 for a tag
	Plain    bool  // a YAML scalar without quotes
	Unclosed bool  // a code fence or frontmatter that never ends
	Masked   bool  // Text held a secret, which asterisks have replaced
	index    int32
	lead     int32 // where a Markdown statement starts, after its bullet and box

	Key  string // a member's name, a section's title, or the label before a colon
	Text string // a scalar's value, or Markdown text after its label

	Range     Range // the whole node; a member's key lies outside it
	KeyRange  Range
	TextRange Range

	Parent   *Node
	Children []*Node
	file     *File
}

// Raw returns the node's source text.
func (n *Node) Raw() string { return n.file.Text[n.Range.Start:n.Range.End] }

// Statement returns Markdown text together with its label, and a scalar's value.
func (n *Node) Statement() string {
	if (n.Kind == Paragraph || n.Kind == Item) && n.Key != "" {
		return n.file.Text[n.lead:max(n.TextRange.End, int(n.lead))]
	}
	return n.Text
}

// IsText reports whether the node can be read as a string. An unquoted YAML
// number or boolean can, so that an id such as 12345e7 stays what was written.
func (n *Node) IsText() bool {
	return n != nil && (n.Kind == String || n.Plain && n.Kind != Null)
}

// Get returns the first child with that key, or nil. The receiver may be nil.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind == Array {
		return nil
	}
	for _, child := range n.Children {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Slot is like Get, but for a missing key returns an [Absent] node that has the
// key's location, so that the gap can be reported.
func (n *Node) Slot(key string) *Node {
	if child := n.Get(key); child != nil {
		return child
	}
	return &Node{Key: key, Range: n.Head(), Parent: n, file: n.file}
}

// Head returns the range that a finding on the node should show: the first
// line of a container, and the whole of anything else.
func (n *Node) Head() Range {
	switch {
	case n.Kind == Section:
		return n.file.firstLine(n.Range)
	case n.Kind == Paragraph || n.Kind == Item:
		return Range{n.Range.Start, max(n.TextRange.End, n.Range.Start)}
	case n.Kind == Null && n.Range.Start == n.Range.End && n.Key != "":
		return n.KeyRange
	case n.Kind == Document, n.Kind == Code, n.Kind == Object && (n.Parent == nil || n.Parent.Kind == Document):
		return n.file.firstLine(n.Range)
	}
	return n.Range
}

// Span returns a string node with this node's location and the given range.
func (n *Node) Span(r Range) *Node {
	r = n.file.Clamp(r)
	return &Node{Kind: String, Text: n.file.Text[r.Start:r.End], Range: r, TextRange: r, Parent: n, index: -1, file: n.file}
}

// Part returns the span of Text[start:end]. Where escapes or folded lines hide
// that text in the source, the span covers the whole value.
func (n *Node) Part(start, end int) *Node {
	source, part := n.file.Text[n.TextRange.Start:n.TextRange.End], n.Text[start:end]
	at, r := start, n.TextRange
	if len(source) != len(n.Text) || source[start:end] != part {
		// The source is never shorter than the value, so the part cannot lie before start.
		const reach = 4096
		from := min(start, len(source))
		at = strings.Index(source[from:min(len(source), from+len(part)+reach)], part)
		if at >= 0 {
			at += from
		}
	}
	if at >= 0 {
		r = Range{r.Start + at, r.Start + at + len(part)}
	}
	span := n.Span(r)
	span.Text = part
	return span
}

// IsBlank reports data that holds no value, such as null, "" or [" "]. Prose is never blank.
func (n *Node) IsBlank() bool {
	for node := range n.All() {
		if node.Kind >= Document || node.Kind != Null && strings.TrimSpace(node.Text) != "" {
			return false
		}
	}
	return true
}

// Location names the node's place: "$" for the whole, a path such as
// "inputs[0].path", or the title of the section that holds it.
func (n *Node) Location() string {
	switch {
	case n.Kind == Section && n.Key != "":
		return n.Key
	case n.Parent == nil:
		return "$"
	}
	outer := n.Parent.Location()
	switch {
	case n.index < 0:
		return outer
	case n.Parent.Kind == Array:
		return outer + "[" + strconv.Itoa(int(n.index)) + "]"
	case n.Parent.Kind != Object && n.Kind != Absent, n.Key == "":
		return outer
	case outer == "$":
		return n.Key
	}
	return outer + "." + n.Key
}

// All yields the node and all below it, in document order. The receiver may be nil.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n != nil {
			n.walk(yield)
		}
	}
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

func (n *Node) add(child *Node) {
	child.Parent, child.index = n, int32(len(n.Children))
	n.Children = append(n.Children, child)
}

// Next returns the sibling after the node, or nil.
func (n *Node) Next() *Node {
	if n.Parent == nil {
		return nil
	}
	siblings := n.Parent.Children
	next := sort.Search(len(siblings), func(i int) bool { return siblings[i].Range.Start > n.Range.Start })
	if next == len(siblings) {
		return nil
	}
	return siblings[next]
}
