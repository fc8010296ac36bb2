package dialect

import (
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/stamp"
	"github.com/handofflint/handofflint/engine/tree"
)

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
