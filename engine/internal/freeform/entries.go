package freeform

import (
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// collector gathers the entries below one label.
type collector struct {
	vocabulary *Vocabulary
	concepts   concepts
	entries    []handoff.Value
	slot       handoff.Value // the first entry that is only a place to fill in
}

func (m *mapper) entries(node *tree.Node, own handoff.Value, found concepts) (entries []handoff.Value, slot handoff.Value) {
	c := collector{vocabulary: m.vocabulary, concepts: found}
	// A heading's aside, as in "Next steps: phase 2", is an entry only when it is all there is.
	if node.Kind != tree.Section || !found.has(lists) || prose.SaysNone(own.Text) {
		c.add(own)
	}
	if c.below(node); len(c.entries) == 0 {
		c.add(own)
	}
	return c.entries, c.slot
}

func (c *collector) add(entry handoff.Value) {
	value := entry.Text
	if entry.Node.Kind == tree.Item || entry.Node.Kind == tree.Paragraph {
		value = entry.Node.Text
	}
	switch {
	case prose.IsSlot(value):
		if !c.slot.Stated() {
			c.slot = handoff.Value{Text: value, Node: entry.Node}
		}
	case isContent(value) || prose.SaysNone(value):
		c.entries = append(c.entries, entry)
	}
}

func (c *collector) below(parent *tree.Node) {
	const maxEntries = 10_000 // a generated file must not cost more than a handoff could
	for _, node := range parent.Children[:min(len(parent.Children), maxEntries)] {
		switch {
		case node.Kind == tree.Comment || c.belongsElsewhere(node):
		case node.Kind == tree.Table:
			c.rows(node.Children[1:])
		case node.Kind == tree.Object:
			c.object(node)
		case node.Kind == tree.Section && len(node.Children) == 0:
			if strings.Count(node.Key, " ") >= 2 {
				c.add(handoff.Value{Text: node.Key, Node: node})
			}
		case node.Text == "":
			// A whole sentence before its list, such as "Rerun the import and confirm:", is an entry too.
			if node.Kind >= tree.Document && (strings.Count(node.Key, " ") >= 4 || strings.Contains(node.Key, "`")) && !c.concepts.has(blockers|criteria) {
				c.entries = append(c.entries, statement(node))
			}
			c.below(node)
		case parent.Kind == tree.Object && node.Key != "":
			if !prose.IsSlot(node.Text) {
				c.entries = append(c.entries, handoff.Value{Text: node.Key + ": " + node.Text, Node: node})
			}
		default:
			c.add(statement(node))
		}
	}
}

// belongsElsewhere reports a part that has a label of its own, as "Blockers" has under "Pending work".
func (c *collector) belongsElsewhere(node *tree.Node) bool {
	if node.Key == "" || node.Kind != tree.Section && (node.Text != "" || !c.concepts.has(blockers)) {
		return false
	}
	label, _, _ := cutTitle(node.Key)
	found := c.vocabulary.classify(label)
	others := neutral | completed | blockers | resolved
	if c.concepts.has(blockers) {
		others |= risks | lists
	}
	return found.has(others) && !found.has(c.concepts&lists)
}

func (c *collector) rows(rows []*tree.Node) {
	for _, row := range rows {
		var cells []string
		for _, cell := range row.Children {
			if isContent(cell.Text) {
				cells = append(cells, cell.Text)
			}
		}
		if len(cells) > 0 {
			c.entries = append(c.entries, handoff.Value{Text: strings.Join(cells, " | "), Node: row})
		}
	}
}

func (c *collector) object(node *tree.Node) {
	for _, key := range textKeys.Entries() {
		if member := node.Get(key); member != nil && member.Kind == tree.String {
			c.add(handoff.Value{Text: member.Text, Node: node})
			return
		}
	}
	c.below(node)
}

func statement(node *tree.Node) handoff.Value {
	return handoff.Value{Text: node.Statement(), Node: node}
}

func isContent(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) && !prose.IsSlot(text)
}

// open returns the entries that are neither done nor a way of saying "none".
func open(entries []handoff.Value) []handoff.Value {
	var kept []handoff.Value
	for _, entry := range entries {
		none := prose.SaysNone(entry.Text) || entry.Node.Key != "" && len(entry.Node.Text) < 20 && prose.SaysNone(entry.Node.Text)
		if !none && boxOf(entry.Node) != tree.Checked && !strings.HasPrefix(entry.Text, "~~") && entry.Node.Kind != tree.Bool {
			kept = append(kept, entry)
		}
	}
	return kept
}

// boxOf reads whether an entry is done: from its checkbox, an emoji, or a member that says so.
func boxOf(node *tree.Node) tree.Box {
	switch {
	case node.Kind == tree.Object:
		return boxOfObject(node)
	case node.Box != tree.NoBox:
		return node.Box
	}
	text := node.Statement()
	marked := strings.HasPrefix
	if node.Kind == tree.Row {
		text, marked = node.Raw(), strings.Contains
	}
	switch {
	case marked(text, "✅"), marked(text, "✓"), marked(text, "✔"), marked(text, "☑"):
		return tree.Checked
	case marked(text, "❌"), marked(text, "⬜"), marked(text, "☐"):
		return tree.Unchecked
	}
	return tree.NoBox
}

func boxOfObject(node *tree.Node) tree.Box {
	for _, key := range doneKeys.Entries() {
		if flag := node.Get(key); flag != nil && flag.Kind == tree.Bool {
			if strings.EqualFold(flag.Text, "true") {
				return tree.Checked
			}
			return tree.Unchecked
		}
	}
	if said := node.Get("status"); said != nil && readState(said.Text).wholeDone() {
		return tree.Checked
	}
	return tree.NoBox
}
