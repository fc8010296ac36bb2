package dialect

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// unfilledIn returns the bullets whose value is still a slot. The block may be nil.
func unfilledIn(block *handoff.Block) (slots []handoff.Value) {
	if block == nil {
		return nil
	}
	for _, bullet := range block.Bullets {
		text := strings.TrimLeft(strings.TrimPrefix(bullet.Text, "- "), "`*_")
		// "todo/" and "[a.go, b.go]" are paths, and "TODO: ..." is a fair way to state a concern.
		isPath := !strings.HasPrefix(text, "<") && !strings.HasPrefix(text, "{{") && strings.ContainsAny(strings.TrimRight(text, ".]`*_"), "/.")
		isPutOff := bullet.Label != handoff.UnresolvedConcerns && (strings.HasPrefix(text, "TODO:") || strings.HasPrefix(text, "TBD:"))
		if isPutOff || prose.IsSlot(text) && !isPath {
			slots = append(slots, bullet.Value)
		}
	}
	return slots
}

// unfilledKeys returns the frontmatter's free-text values that are still slots.
func unfilledKeys(route *handoff.Route) (slots []handoff.Value) {
	for _, text := range [...]handoff.Value{route.Reason, route.StoryTitle} {
		if prose.IsSlot(text.Text) {
			slots = append(slots, text)
		}
	}
	ids := []handoff.Value{route.Epic, route.Story, route.TrackerIssue, route.TrackerURL}
	for _, id := range slices.Concat(ids, route.Remaining) {
		// A title may follow the id. It may hold brackets, but the id may not, as in "EPIC-<n>".
		word, title, _ := strings.Cut(id.Text, " ")
		if prose.IsSlot(id.Text) || strings.Contains(word, "<") || strings.Contains(word, "{{") || isAngleSlot(title) {
			slots = append(slots, id)
		}
	}
	return slots
}

// unfilledLines returns the lines of the body that are still as a role's template has them.
func unfilledLines(file *tree.File) (slots []handoff.Value) {
	var visit func(*tree.Node)
	visit = func(node *tree.Node) {
		if node == file.Frontmatter || node.Kind == tree.Quote || node.Kind == tree.Code || node.Kind == tree.Comment {
			return
		}
		text := node.Text
		if node.Kind == tree.Section {
			text = node.Key
		}
		value := afterLabel(text)
		offersChoice := isOpenChoice(value) && (node.Kind != tree.Cell || !isHeaderCell(node))
		if offersChoice || isAngleSlot(text) || isAngleSlot(value) {
			slots = append(slots, handoff.Value{Text: text, Node: node})
		}
		for _, child := range node.Children {
			visit(child)
		}
	}
	visit(file.Root)
	return slots
}

func isHeaderCell(cell *tree.Node) bool { return cell.Parent == cell.Parent.Parent.Children[0] }

// afterLabel returns what follows the last ": " or " - " of a text's first line.
func afterLabel(text string) string {
	text, _, _ = strings.Cut(text, "\n")
	for _, mark := range [...]string{": ", " - ", " — "} {
		if at := strings.LastIndex(text, mark); at >= 0 {
			text = text[at+len(mark):]
		}
	}
	return text
}

// isAngleSlot wants several words, as in "<story id>", since "<details>" is HTML.
func isAngleSlot(text string) bool {
	isTag := strings.Contains(text, "=") || strings.HasSuffix(text, "/>") || text == "<details open>"
	return strings.HasPrefix(text, "<") && strings.Contains(text, " ") && !isTag && prose.IsSlot(text)
}

var choices = prose.Named("verdict.choice")

// isOpenChoice reports a text that only lists outcomes to pick from, as "PASS | FAIL" does.
func isOpenChoice(text string) bool {
	const longest = 100
	if len(text) > longest {
		return false
	}
	separates := func(r rune) bool { return r == '|' || r == '/' }
	options := strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(text), " or ", "|"), separates)
	isOther := func(option string) bool { return !choices.In(option) }
	return len(options) > 1 && !slices.ContainsFunc(options, isOther)
}
