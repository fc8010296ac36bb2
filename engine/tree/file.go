package tree

import (
	"fmt"
	"iter"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxBytes is the size of the largest file that can be read.
const MaxBytes = 1 << 20

const maxDepth = 100

// Syntax is the notation that a file is written in.
type Syntax string

// The three notations.
const (
	JSON     Syntax = "json"
	YAML     Syntax = "yaml"
	Markdown Syntax = "markdown"
)

// File is a parsed document.
type File struct {
	Syntax Syntax
	// Text is the content in UTF-8, without a BOM and with "\n" for every line end.
	Text string
	// Root is nil when nothing could be read.
	Root *Node
	// Frontmatter is a Markdown file's leading YAML or TOML, also a child of Root, or nil.
	Frontmatter *Node
	// Fault is the first reason why the file is not well-formed, or nil. After a
	// fault in YAML, Root holds what could still be read.
	Fault *Fault
	// Documents counts the YAML documents that Root merges.
	Documents int

	unmasked string
	stored   storage
	notation notation
	lines    lineIndex
}

// Fault is a reason why a file cannot be read. Its message never quotes the file.
type Fault struct {
	Range   Range
	Message string
	Edits   []Edit // mend the fault without changing the meaning; often empty
	// OnlyColons says that nothing is wrong with the YAML but colons in unquoted values, and that each was read whole.
	OnlyColons bool
}

func (f *Fault) Error() string { return f.Message }

// Parse reads data. The name's extension gives the syntax; without a known
// one, the content does. Where Markdown is only a message around a fenced handoff,
// the file has the syntax and the nodes of that handoff.
func Parse(name string, data []byte) *File {
	file := &File{Syntax: syntaxOfName(name)}
	if len(data) > MaxBytes {
		file.fail(Range{}, "the file is larger than 1 MiB; move logs and other bulk out of it, and link to them")
		return file
	}
	file.decode(data)
	if file.Fault != nil {
		return file
	}
	if file.Syntax == Markdown {
		file.readMarkdown()
	} else {
		file.readData(Range{0, len(file.Text)})
	}
	return file
}

func (f *File) readData(within Range) {
	if f.Syntax == JSON {
		f.readJSON(within)
	} else {
		f.Root = f.readYAML(within)
	}
}

// Data returns the file's keyed data: the frontmatter of Markdown, else the root. It may be nil.
func (f *File) Data() *Node {
	if f.Syntax == Markdown {
		return f.Frontmatter
	}
	return f.Root
}

// Escaped yields the values that their source does not spell out, through escapes, folding or aliases.
func (f *File) Escaped() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for node := range f.Data().All() {
			if len(node.Text) != node.TextRange.End-node.TextRange.Start && !yield(node) {
				return
			}
		}
	}
}

// Clamp moves a range inside the text, and its ends onto whole characters.
func (f *File) Clamp(r Range) Range {
	snap := func(offset int) int {
		offset = min(max(offset, 0), len(f.unmasked))
		for offset > 0 && offset < len(f.unmasked) && !utf8.RuneStart(f.unmasked[offset]) {
			offset--
		}
		return offset
	}
	start := snap(r.Start)
	return Range{start, max(start, snap(r.End))}
}

// trim takes the space off both ends of a range. Of a blank one, its start is left.
func (f *File) trim(r Range) Range {
	rest := strings.TrimLeftFunc(f.Text[r.Start:r.End], unicode.IsSpace)
	if rest == "" {
		return Range{r.Start, r.Start}
	}
	start := r.End - len(rest)
	return Range{start, start + len(strings.TrimSpace(rest))}
}

// At returns a span of the given range, with the location of the innermost node that holds it.
func (f *File) At(r Range) *Node { return f.Enclosing(r.Start).Span(r) }

// Enclosing returns the innermost node that holds the offset. Root must not be nil.
func (f *File) Enclosing(offset int) *Node {
	node := f.Root
	for {
		children := node.Children
		i := sort.Search(len(children), func(i int) bool { return children[i].Range.End > offset })
		if i == len(children) || children[i].Range.Start > offset {
			return node
		}
		node = children[i]
	}
}

func (f *File) fail(r Range, message string) {
	if f.Fault == nil {
		f.Fault = &Fault{Range: f.Clamp(r), Message: message}
	}
}

func (f *File) failDepth(offset int) {
	f.Fault = nil
	f.fail(Range{offset, offset + 1}, fmt.Sprintf("the content is nested more than %d deep; flatten it", maxDepth))
}

func (f *File) node(kind Kind, r Range) *Node {
	return &Node{Kind: kind, Range: r, TextRange: Range{r.Start, r.Start}, file: f}
}

// SameText reports whether two files say the same, secrets included, however each was saved.
func (f *File) SameText(other *File) bool { return f.unmasked == other.unmasked }
