package mask

import (
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

// Part is a secret that a team's rule has found.
type Part struct {
	Range tree.Range
	// Value is the text at the range, with its escapes read.
	Value string
}

// PartsOf returns the texts of a node and of all below it. A finding on the whole document names no part of it.
func PartsOf(reported *tree.Node) []Part {
	if reported.Parent == nil {
		return nil
	}
	var parts []Part
	for node := range reported.All() {
		if strings.Trim(node.Text, "* \n") != "" {
			parts = append(parts, Part{node.TextRange, node.Text})
		}
	}
	return parts
}

// Unquote stars out what a message repeats of the parts, also where it has cut them short.
func Unquote(message string, parts []Part) string {
	// A shorter stretch may be the same by chance.
	const stretch = 8
	starred := []byte(message)
	for _, part := range parts {
		length := min(stretch, len(part.Value))
		for i := 0; i+length <= len(message); i++ {
			if strings.Contains(part.Value, message[i:i+length]) {
				copy(starred[i:], strings.Repeat("*", length))
			}
		}
	}
	return strings.ToValidUTF8(string(starred), "*")
}
