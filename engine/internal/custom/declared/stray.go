package declared

import (
	"slices"

	"github.com/handofflint/handofflint/engine/tree"
)

// Key returns the last key of the place's location, or nothing for a heading.
func (p Place) Key() string {
	for _, last := range slices.Backward(p.steps) {
		if last.key != "" {
			return last.key
		}
	}
	return ""
}

// Strays returns what [Place.Find] passes over for its shape. For "holds[*].cause",
// that is an entry without a cause, or holds itself where it is no list.
func (p Place) Strays(file *tree.File) []*tree.Node { return straysAt(file.Data(), p.steps) }

func straysAt(node *tree.Node, steps []step) []*tree.Node {
	switch {
	case node == nil || len(steps) == 0 || node.IsBlank():
		return nil
	case steps[0].key != "" && node.Kind == tree.Object:
		return straysAt(node.Get(steps[0].key), steps[1:])
	case node.Parent != nil && (steps[0].key != "" || node.Kind != tree.Array):
		return []*tree.Node{node}
	}
	var strays []*tree.Node
	for i, element := range node.Children {
		isMeant := steps[0].key == "" && (steps[0].index == anyIndex || steps[0].index == i)
		if isMeant && len(nodesAt(element, steps[1:])) == 0 {
			strays = append(strays, element)
		}
	}
	return strays
}
