package dialect

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/stamp"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	anything  = handoff.Shape{}
	anyString = handoff.Shape{Type: handoff.StringType}
	text      = handoff.Shape{Type: handoff.TextType}
	boolean   = handoff.Shape{Type: handoff.BoolType}
)

// contract pairs a document's nodes with a dialect's shapes.
type contract struct {
	parseTime    func(string) (stamp.Span, bool)
	nullIsAbsent bool
	fields       []handoff.Field
}

func (c contract) bind(shape *handoff.Shape, root *tree.Node) []handoff.Field {
	c.fields = make([]handoff.Field, 0, 32)
	c.add(shape, root)
	return c.fields
}

func (c *contract) add(shape *handoff.Shape, node *tree.Node) {
	fits := c.fits(shape, node)
	c.fields = append(c.fields, handoff.Field{Shape: shape, Node: node, Fits: fits})
	if !fits {
		return
	}
	for _, key := range shape.Keys {
		member := node.Get(key.Name)
		if member != nil && (member.Kind != tree.Null || !c.nullIsAbsent || !key.Optional) {
			c.add(key.Shape, member)
		} else if !key.Optional {
			c.add(key.Shape, node.Slot(key.Name))
		}
	}
	if shape.Element != nil {
		for _, element := range node.Children {
			c.add(shape.Element, element)
		}
	}
}

func (c *contract) fits(shape *handoff.Shape, node *tree.Node) bool {
	switch shape.Type {
	case handoff.AnyType:
		return true
	case handoff.ObjectType:
		return node.Kind == tree.Object
	case handoff.ElementType, handoff.ReferenceType:
		return hasExactKeys(node, shape)
	case handoff.ArrayType:
		return node.Kind == tree.Array && (!shape.Labels || allText(node))
	case handoff.BoolType:
		return node.Kind == tree.Bool
	case handoff.CountType:
		return node.Kind == tree.Number && isDecimal(node.Text)
	case handoff.NumberType:
		return node.Kind == tree.Number && allows(shape, node.Text)
	case handoff.IDType:
		return node.Kind == tree.String && isDecimal(node.Text) && allows(shape, node.Text)
	case handoff.TimeType:
		_, ok := c.parseTime(value(node).Text)
		return ok
	}
	return node.IsText() && allows(shape, node.Text)
}

// hasExactKeys reports an object with the shape's required keys, one of its optional ones, and no other.
func hasExactKeys(node *tree.Node, shape *handoff.Shape) bool {
	if node.Kind != tree.Object {
		return false
	}
	wanted, choices, chosen := 0, 0, 0
	for _, key := range shape.Keys {
		present := node.Get(key.Name) != nil
		switch {
		case !key.Optional && !present:
			return false
		case !key.Optional:
			wanted++
		case present:
			choices, chosen = 1, chosen+1
		default:
			choices = 1
		}
	}
	return chosen == choices && len(node.Children) == wanted+choices
}

func allText(array *tree.Node) bool {
	return !slices.ContainsFunc(array.Children, func(element *tree.Node) bool { return !element.IsText() })
}

func allows(shape *handoff.Shape, text string) bool {
	if shape.IgnoreCase {
		text = strings.ToLower(text)
	}
	return len(shape.OneOf) == 0 || slices.Contains(shape.OneOf, text)
}

func isDecimal(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// withKey returns a copy of an object's shape in which one key has another shape.
func withKey(object *handoff.Shape, name string, shape *handoff.Shape) *handoff.Shape {
	changed := *object
	changed.Keys = slices.Clone(object.Keys)
	changed.Keys[slices.IndexFunc(object.Keys, func(key handoff.Key) bool { return key.Name == name })].Shape = shape
	return &changed
}
