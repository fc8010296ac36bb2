package tree

import "github.com/handofflint/handofflint/engine/prose"

// Describe puts a value into words, to end a message such as "must be a number, not ...".
func (n *Node) Describe() string {
	switch n.Kind {
	case String:
		return "the string " + prose.Quote(n.Text)
	case Number, Bool:
		return prose.Shorten(n.Text, 30)
	case Array:
		return "this array"
	case Object:
		return "an object"
	case Null:
		return "null"
	}
	return "Markdown"
}
