// Package dialect recognises the convention that a document follows, and maps it onto the model.
package dialect

import (
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/internal/stamp"
	"github.com/handofflint/handofflint/engine/tree"
)

// Source is a parsed file and what lies around it.
type Source struct {
	File *tree.File
	// Name is the file's base name, or empty when it has none.
	Name string
	// Handbook returns the text of the HANDBOOK.md beside the file.
	Handbook   func() string
	Vocabulary *freeform.Vocabulary
	// Protocol is nil for the built-in tables.
	Protocol *handoff.Protocol
	// Token is a packet's resume token, as it was before it was starred out.
	Token string
}

// Detect returns the dialect of a file.
func Detect(source Source) handoff.Dialect {
	file := source.File
	data := file.Data()
	if file.Syntax == tree.Markdown {
		switch {
		case isRouted(source):
			return handoff.DialectRouted
		case isRecord(source):
			return handoff.DialectRecord
		}
		return handoff.DialectFreeform
	}
	known := countKeys(data, &v1Shape)
	switch {
	case known >= len(v1Shape.Keys)-2:
	case isPacket(data, known):
		return handoff.DialectPacket
	case isTask(source):
		return handoff.DialectTask
	case isRespeltV1(data):
	case file.Syntax == tree.YAML && (known < 5 || known == 5 && data.Get("schema_version") == nil && data.Get("completion_criteria") == nil):
		return handoff.DialectFreeform
	case data != nil && data.Kind == tree.Object && known <= 3 && len(data.Children)-known >= 3:
		return handoff.DialectFreeform
	}
	return handoff.DialectV1
}

// Map reads a file, whose root is not nil, as the given dialect.
func Map(dialect handoff.Dialect, source Source) *handoff.Handoff {
	var model *handoff.Handoff
	switch dialect {
	case handoff.DialectV1:
		model = mapV1(source)
	case handoff.DialectRouted:
		model = mapRouted(source)
	case handoff.DialectPacket:
		model = mapPacket(source)
	case handoff.DialectRecord:
		model = mapRecord(source)
	case handoff.DialectTask:
		model = mapTask(source)
	default:
		model = freeform.Map(source.File, source.Vocabulary)
	}
	model.Dialect = dialect
	return model
}

func countKeys(object *tree.Node, shape *handoff.Shape) int {
	count := 0
	for _, key := range shape.Keys {
		if object.Get(key.Name) != nil {
			count++
		}
	}
	return count
}

// data returns the file's keyed data, or the root where Markdown has no frontmatter.
func (s Source) data() *tree.Node {
	if data := s.File.Data(); data != nil {
		return data
	}
	return s.File.Root
}

// value returns a node's text. Any other node gives a value that is not stated, but keeps its place.
func value(node *tree.Node) handoff.Value {
	if node.IsText() {
		return handoff.Value{Text: node.Text, Node: node}
	}
	return handoff.Value{Node: node}
}

func elements(array *tree.Node) []*tree.Node {
	if array == nil || array.Kind != tree.Array {
		return nil
	}
	return array.Children
}

// texts returns the elements of an array that are text.
func texts(array *tree.Node) []handoff.Value {
	var list []handoff.Value
	for _, element := range elements(array) {
		if element.IsText() && strings.TrimSpace(element.Text) != "" {
			list = append(list, value(element))
		}
	}
	return list
}

func timeAt(node *tree.Node, parse func(string) (stamp.Span, bool)) handoff.Time {
	stated := value(node)
	span, ok := parse(stated.Text)
	return handoff.Time{Value: stated, Valid: ok, Earliest: span.Earliest, Latest: span.Latest}
}
