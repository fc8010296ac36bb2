package schema

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/tree"
)

// objects turns nodes into what encoding/json would give, and keeps the map that it made of each object.
type objects map[*tree.Node]map[string]any

func (o objects) valueOf(node *tree.Node) any {
	switch asJSON(node).Kind {
	case tree.Null:
		return nil
	case tree.Bool:
		return strings.EqualFold(node.Text, "true")
	case tree.Number:
		return numberOf(node.Text)
	case tree.Array:
		elements := make([]any, len(node.Children))
		for i, element := range node.Children {
			elements[i] = o.valueOf(element)
		}
		return elements
	case tree.Object:
		o[node] = make(map[string]any, len(node.Children))
		for _, member := range node.Children {
			o[node][member.Key] = o.valueOf(member)
		}
		return o[node]
	case tree.Document:
		return map[string]any{} // Markdown without frontmatter has no keys
	}
	return node.Text
}

// coreNumber matches the finite numbers of YAML 1.2's core schema.
var coreNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(0o[0-7]+|0x[0-9a-fA-F]+|[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?)$`)
})

// asJSON makes a string of what the YAML parser takes for a number, but YAML 1.2 or JSON does not: 2026_05_04, 0b11 or .inf.
func asJSON(node *tree.Node) *tree.Node {
	if node.Kind == tree.Number && node.Plain && !coreNumber().MatchString(node.Text) {
		return &tree.Node{Kind: tree.String, Text: node.Text}
	}
	return node
}

// numberOf leaves as text a number that JSON cannot hold, such as 1e999.
func numberOf(text string) any {
	if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
		return number
	}
	if number, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(number)
	}
	return text
}

// pointerTo returns a node's JSON Pointer.
func pointerTo(node *tree.Node) string {
	if node.Parent == nil {
		return ""
	}
	token := strings.ReplaceAll(strings.ReplaceAll(node.Key, "~", "~0"), "/", "~1")
	if node.Parent.Kind == tree.Array {
		token = strconv.Itoa(slices.Index(node.Parent.Children, node))
	}
	return pointerTo(node.Parent) + "/" + token
}

// index finds nodes by the tokens of a JSON Pointer. With Get, an object with many faults would take quadratic time.
type index map[*tree.Node]map[string]*tree.Node

func (x index) find(node *tree.Node, tokens ...string) *tree.Node {
	for _, token := range tokens {
		if x[node] == nil {
			x[node] = childrenByToken(node)
		}
		node = x[node][token]
	}
	return node
}

func childrenByToken(node *tree.Node) map[string]*tree.Node {
	children := map[string]*tree.Node{}
	for i, child := range node.Children {
		if node.Kind == tree.Array {
			children[strconv.Itoa(i)] = child
		} else {
			children[child.Key] = child
		}
	}
	return children
}
