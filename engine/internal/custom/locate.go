package custom

import (
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// Locate returns a function that gives the node of value.Text[start:end], or the value's own where the source spells it otherwise.
func Locate(file *tree.File, value handoff.Value) func(start, end int) *tree.Node {
	node := value.Node
	switch {
	case node == nil:
		return func(int, int) *tree.Node { return nil }
	case value.Text == node.Text:
		return node.Part
	case node == file.Root && value.Text == file.Text:
		return func(start, end int) *tree.Node { return file.At(tree.Range{Start: start, End: end}) }
	}
	at := strings.LastIndex(node.Raw(), value.Text)
	if at < 0 {
		return func(int, int) *tree.Node { return node }
	}
	at += node.Range.Start
	return func(start, end int) *tree.Node { return node.Span(tree.Range{Start: at + start, End: at + end}) }
}
