package content

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

// filling is what one entry of a document holds.
type filling uint8

const (
	noEntry filling = iota // a heading, a container or a comment
	blank
	slot
	filled
)

func fillingOf(node *tree.Node) filling {
	switch node.Kind {
	case tree.Cell:
		row := node.Parent
		// The header and the first column are labels, which a template has too.
		if row.Parent.Children[0] == row || row.Children[0] == node && len(row.Children) > 1 && !prose.IsSlot(node.Text) {
			return noEntry
		}
	case tree.Paragraph, tree.Item:
		if node.Text == "" && len(node.Children) > 0 {
			return noEntry
		}
		if node.Text == "" && strings.Count(node.Key, " ") >= 3 && !strings.Contains(node.Statement(), ":") {
			return filled // a sentence in bold
		}
	case tree.Null, tree.Bool, tree.Number, tree.String, tree.Code:
	default:
		return noEntry
	}
	switch {
	case node.Masked:
		return filled
	case prose.IsSlot(node.Text):
		return slot
	case strings.Trim(node.Text, " \t\n-_*`|[]:") == "":
		return blank
	}
	return filled
}

func isEmpty(pass *engine.Pass) bool {
	for node := range pass.File.Root.All() {
		if fillingOf(node) == filled && !isTemplateKey(pass, node) || holdsValue(node) {
			return false
		}
	}
	h := pass.Handoff
	return len(h.NextSteps) == 0 && !shared.StatesObjective(h)
}

// holdsValue reports a heading below the title that is a statement too, as "Open pull requests: 13" is.
func holdsValue(node *tree.Node) bool {
	if node.Kind != tree.Section || node.Level < 2 {
		return false
	}
	_, value, _ := strings.Cut(strings.Replace(node.Key, "：", ": ", 1), ": ")
	return len(prose.Words(value)) > 0 && !prose.IsSlot(value)
}

// isTemplateKey reports a value that a template fills in for every file, and that says nothing of the work.
func isTemplateKey(pass *engine.Pass, node *tree.Node) bool {
	return node.Parent == pass.File.Data() && slices.Contains([]string{"type", "version", "schema_version"}, node.Key)
}
