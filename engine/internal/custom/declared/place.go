package declared

import (
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

// Place is where a declared dialect keeps a field: a location in data, or a heading or label in Markdown.
type Place struct {
	// steps is empty for a text that can only be a heading.
	steps []step
	words []string
}

// ParsePlace reads a text such as "steps[*].text" or "Over to you".
func ParsePlace(text string) (Place, error) {
	steps, isLocation := parseLocation(strings.TrimPrefix(text, "$."))
	words := WordsOfTitle(text)
	mayBeHeading := len(words) > 0 && (strings.Contains(text, " ") || !strings.ContainsAny(text, "[]*."))
	if !isLocation && !mayBeHeading {
		return Place{}, fmt.Errorf("%q is not a location; write one such as task.goal or steps[*].text, or a heading", text)
	}
	return Place{steps, words}, nil
}

// Find returns the nodes at the place. A list gives its entries, and an empty list itself.
// In Markdown the frontmatter comes first, then the headings, and then the labels.
func (p Place) Find(file *tree.File) []*tree.Node {
	var found []*tree.Node
	if len(p.steps) > 0 {
		found = nodesAt(file.Data(), p.steps)
	}
	if len(found) > 0 || file.Syntax != tree.Markdown {
		return found
	}
	var headings, labels []*tree.Node
	for node := range file.Root.All() {
		switch {
		case node.Kind == tree.Section && p.isCalled(node.Key):
			headings = append(headings, node)
		case (node.Kind == tree.Paragraph || node.Kind == tree.Item || node.Kind == tree.Cell) && p.isCalled(node.Key):
			labels = append(labels, node)
		case node.Kind == tree.Row && len(node.Children) == 2 && node != node.Parent.Children[0] && p.isCalled(node.Children[0].Text):
			labels = append(labels, node.Children[1])
		}
	}
	if len(headings) > 0 {
		return headings
	}
	return labels
}

func (p Place) isCalled(title string) bool { return len(p.words) > 0 && IsTitled(title, p.words) }

func nodesAt(node *tree.Node, steps []step) []*tree.Node {
	switch {
	case node == nil:
		return nil
	case node.Kind == tree.Array && len(node.Children) == 0:
		return []*tree.Node{node}
	case len(steps) == 0 && node.Kind == tree.Array:
		return node.Children
	case len(steps) == 0:
		return []*tree.Node{node}
	case steps[0].key != "":
		return nodesAt(node.Get(steps[0].key), steps[1:])
	case node.Kind != tree.Array:
		return nil
	}
	var found []*tree.Node
	for i, element := range node.Children {
		if steps[0].index == anyIndex || steps[0].index == i {
			found = append(found, nodesAt(element, steps[1:])...)
		}
	}
	return found
}

// IsTitled reports whether a heading has those words, perhaps before an aside as in "Rollback (tested)".
func IsTitled(title string, words []string) bool {
	const longest = 200
	if title == "" || len(title) > longest {
		return false
	}
	if slices.Equal(WordsOfTitle(title), words) {
		return true
	}
	for _, mark := range [...]string{":", "：", "(", "（", " — ", " – ", " - "} {
		label, _, hasAside := strings.Cut(title, mark)
		if hasAside && slices.Equal(WordsOfTitle(label), words) {
			return true
		}
	}
	return false
}
