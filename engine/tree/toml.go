package tree

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlReader uses the library's parser rather than its decoder, which gives no positions.
type tomlReader struct {
	file   *File
	base   int
	parser unstable.Parser
	// members finds a key at once, however many its table has.
	members map[tomlKey]*Node
}

type tomlKey struct {
	table *Node
	name  string
}

// readTOML reads a range of the file. After a fault, it returns the keys above it; it returns nil for content past the limits.
func (f *File) readTOML(within Range) *Node {
	r := &tomlReader{file: f, base: within.Start, members: map[tomlKey]*Node{}}
	r.parser.Reset([]byte(f.Text[within.Start:within.End]))
	root := f.node(Object, within)
	table := root
	for r.parser.NextExpression() {
		expression := r.parser.Expression()
		if expression.Kind == unstable.KeyValue {
			r.pair(table, expression)
		} else {
			table = r.table(root, expression)
		}
	}
	if fault, ok := errors.AsType[*unstable.ParserError](r.parser.Error()); ok {
		// The highlight is a slice of the input, and may be empty.
		offset := min(r.base+cap(r.parser.Data())-cap(fault.Highlight), within.End-1)
		f.fail(f.Line(offset), `the frontmatter is not valid TOML here; write each line as key = "value"`)
	}
	if isDeeperThan(root, maxDepth) {
		f.failDepth(within.Start)
		return nil
	}
	stretch(root)
	return root
}

func isDeeperThan(node *Node, limit int) bool {
	for _, child := range node.Children {
		if limit == 0 || isDeeperThan(child, limit-1) {
			return true
		}
	}
	return false
}

func (r *tomlReader) rangeOf(node *unstable.Node) Range {
	start := r.base + int(node.Raw.Offset)
	return Range{start, start + int(node.Raw.Length)}
}

// descend follows a dotted key, and returns the table that holds its last part, and that part.
func (r *tomlReader) descend(table *Node, keys unstable.Iterator) (*Node, *unstable.Node) {
	for depth := 0; keys.Next() && !keys.IsLast(); depth++ {
		if depth > maxDepth {
			continue // the file is refused by now, so the rest need no tables
		}
		table = r.container(table, keys.Node(), Object)
		if table.Kind == Array && len(table.Children) > 0 {
			table = table.Children[len(table.Children)-1]
		}
	}
	return table, keys.Node()
}

// container returns the table or array under a key, which it adds if need be.
func (r *tomlReader) container(table *Node, key *unstable.Node, kind Kind) *Node {
	if known := r.members[tomlKey{table, string(key.Data)}]; known != nil && known.Kind >= Object {
		return known
	}
	node := r.file.node(kind, r.rangeOf(key))
	r.put(table, key, node)
	return node
}

func (r *tomlReader) put(table *Node, key *unstable.Node, value *Node) {
	value.Key, value.KeyRange = string(key.Data), r.rangeOf(key)
	if r.members[tomlKey{table, value.Key}] != nil {
		r.file.fail(value.KeyRange, "duplicate key: this TOML table has it already; keep one")
		return
	}
	r.members[tomlKey{table, value.Key}] = value
	table.add(value)
}

// table reads a header such as [table] or [[array]], and returns the table that it opens.
func (r *tomlReader) table(root *Node, header *unstable.Node) *Node {
	parent, key := r.descend(root, header.Key())
	if header.Kind == unstable.Table {
		return r.container(parent, key, Object)
	}
	element := r.file.node(Object, r.rangeOf(key))
	r.container(parent, key, Array).add(element)
	return element
}

func (r *tomlReader) pair(table *Node, pair *unstable.Node) {
	table, key := r.descend(table, pair.Key())
	whole := r.rangeOf(pair)
	_, written, _ := strings.Cut(r.file.Text[r.rangeOf(key).End:whole.End], "=")
	at := r.file.trim(Range{whole.End - len(written), whole.End})
	value := r.value(pair.Value(), at.Start)
	value.Range = at
	r.put(table, key, value)
}

// value converts a value. The parser gives an array no range, so start says where it may begin.
func (r *tomlReader) value(from *unstable.Node, start int) *Node {
	node := r.file.node(String, r.rangeOf(from))
	switch from.Kind {
	case unstable.Array:
		start += strings.IndexByte(r.file.Text[start:], '[')
		node = r.file.node(Array, Range{start, start + 1})
		for elements := from.Children(); elements.Next(); {
			element := r.value(elements.Node(), node.Range.End)
			node.add(element)
			node.Range.End = element.Range.End
		}
		node.Range.End += strings.IndexByte(r.file.Text[node.Range.End:], ']') + 1
		return node
	case unstable.InlineTable:
		node.Kind = Object
		for pairs := from.Children(); pairs.Next(); {
			r.pair(node, pairs.Node())
		}
		stretch(node)
		node.Range.End += strings.IndexByte(r.file.Text[node.Range.End:], '}') + 1
		return node
	case unstable.Bool:
		node.Kind = Bool
	case unstable.Integer, unstable.Float:
		node.Kind = Number
	}
	node.Text, node.TextRange = string(from.Data), node.Range
	if from.Kind == unstable.String {
		quotes := 1
		if raw := node.Raw(); strings.HasPrefix(raw, `"""`) || strings.HasPrefix(raw, "'''") {
			quotes = 3
		}
		node.TextRange = Range{node.Range.Start + quotes, node.Range.End - quotes}
	}
	return node
}
