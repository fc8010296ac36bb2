package schema

import (
	"math"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

// values turns nodes into what encoding/json would give, each container once.
type values map[*tree.Node]any

func (v values) of(node *tree.Node) any {
	if known, ok := v[node]; ok {
		return known
	}
	switch node.Kind {
	case tree.Null:
		return nil
	case tree.Bool:
		return strings.EqualFold(node.Text, "true")
	case tree.Number:
		return numberOf(node.Text)
	case tree.Array:
		elements := make([]any, len(node.Children))
		for i, element := range node.Children {
			elements[i] = v.of(element)
		}
		v[node] = elements
		return elements
	case tree.Object:
		members := make(map[string]any, len(node.Children))
		for _, member := range node.Children {
			members[member.Key] = v.of(member)
		}
		v[node] = members
		return members
	case tree.Document:
		return map[string]any{} // Markdown without frontmatter has no keys
	}
	return node.Text
}

// numberOf leaves as text what YAML calls a number but JSON cannot hold, such as .inf.
func numberOf(text string) any {
	if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
		return number
	}
	if number, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(number)
	}
	return text
}
