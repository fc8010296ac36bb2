package freeform

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// collector gathers the entries below one label.
type collector struct {
	*mapper
	concepts concepts
	entries  []handoff.Value
	// slot is the first entry that is only a place to fill in.
	slot handoff.Value
}

// entriesOf returns what a label introduces: its own value, and the entries below it.
func (m *mapper) entriesOf(b *block) (entries []handoff.Value, slot handoff.Value) {
	c := collector{mapper: m, concepts: b.says}
	// A heading's aside, as in "Blockers: phase 2", is an entry only when it is all there is.
	isAside := b.node.Kind == tree.Section && b.says.has(lists) && !m.languages.SaysNone(b.own.Text)
	if !isAside {
		c.add(b.own)
	}
	c.below(b.node)
	if isAside && len(c.entries) == 0 {
		c.add(b.own)
	}
	return c.entries, c.slot
}

func (c *collector) add(entry handoff.Value) {
	value := entry.Text
	if entry.Node.Kind == tree.Item || entry.Node.Kind == tree.Paragraph {
		value = entry.Node.Text
	}
	if !c.languages.IsSlot(value) {
		if hasWords(value) || c.languages.SaysNone(value) {
			c.entries = append(c.entries, entry)
		}
	} else if !c.slot.Stated() {
		c.slot = handoff.Value{Text: value, Node: entry.Node}
	}
}

func (c *collector) below(parent *tree.Node) {
	for _, node := range parent.Children {
		if node.Kind != tree.Comment && !c.past[node] && !c.belongsElsewhere(node) {
			c.visit(node)
		}
	}
}

func (c *collector) visit(node *tree.Node) {
	switch {
	case node.Kind == tree.Table:
		for _, row := range node.Children[1:] {
			c.add(c.rowText(row))
		}
	case node.Kind == tree.Object && c.objectText(node).Stated():
		c.add(c.objectText(node))
	case node.Kind == tree.Section && len(node.Children) == 0:
		if strings.Count(node.Key, " ") >= 2 {
			c.add(handoff.Value{Text: node.Key, Node: node})
		}
	case node.Text == "":
		// A whole sentence before its list, such as "Reran the import and confirmed:", is an entry too.
		isSentence := node.Kind > tree.Section && (strings.Count(node.Key, " ") >= 4 || strings.Contains(node.Key, "`"))
		if isSentence && !c.concepts.has(blockers|criteria) {
			c.entries = append(c.entries, statement(node))
		}
		c.below(node)
	case node.Parent.Kind == tree.Object && node.Key != "":
		if !c.languages.IsSlot(node.Text) {
			c.entries = append(c.entries, memberText(node))
		}
	case node.Parent.Kind == tree.Item && c.concepts.has(blockers) && c.vocabulary.classify(node.Key).has(owner):
		return // it says who holds the blocker above it
	default:
		c.add(statement(node))
	}
}

// belongsElsewhere reports a part that has a label of its own, as "Blockers" has under "Pending work".
func (c *collector) belongsElsewhere(node *tree.Node) bool {
	if c.placed[node] {
		return true
	}
	holdsPart := node.Kind == tree.Section || node.Text == "" && c.concepts.has(blockers)
	if node.Key == "" || !holdsPart {
		return false
	}
	found := c.keySays(node)
	others := neutral | completed | blockers | resolved | history
	if c.concepts.has(blockers | completed | constraints | decisions) {
		others |= openWork
	}
	if c.concepts.has(blockers) {
		others |= risks | lists
	}
	isCleared := c.concepts.has(blockers) && c.isDismissed(node.Key)
	return isCleared || found.has(others) && !found.has(c.concepts&lists)
}

// rowText joins a row's cells.
func (m *mapper) rowText(row *tree.Node) handoff.Value {
	var cells []string
	for _, cell := range row.Children {
		if m.isContent(cell.Text) {
			cells = append(cells, cell.Text)
		}
	}
	return handoff.Value{Text: strings.Join(cells, " | "), Node: row}
}

// objectText returns the member that holds the text of an entry in JSON or YAML. It is not stated if there is none.
func (m *mapper) objectText(node *tree.Node) handoff.Value {
	for _, key := range m.words(textKeys).Entries() {
		if member := node.Get(key); member != nil && member.Kind == tree.String {
			return handoff.Value{Text: member.Text, Node: node}
		}
	}
	if isCutAtColon(node) {
		return handoff.Value{Text: memberText(node.Children[0]).Text, Node: node}
	}
	return handoff.Value{Node: node}
}

// isCutAtColon reports an entry such as "- Deploy: use the blue cluster", which YAML takes for a key and its value.
func isCutAtColon(node *tree.Node) bool {
	if node.Parent == nil || node.Parent.Kind != tree.Array || len(node.Children) != 1 {
		return false
	}
	// The head of a list shows whether it is one of texts. Reading it all for each entry would take quadratic time.
	const reach = 32
	member, head := node.Children[0], node.Parent.Children[:min(len(node.Parent.Children), reach)]
	return member.IsText() && member.Plain && (strings.Contains(member.Key, " ") || slices.ContainsFunc(head, (*tree.Node).IsText))
}

func memberText(node *tree.Node) handoff.Value {
	return handoff.Value{Text: node.Key + ": " + node.Text, Node: node}
}

func statement(node *tree.Node) handoff.Value {
	return handoff.Value{Text: node.Statement(), Node: node}
}

// splitCode returns each line of a code block as an entry, since commands would run together in one quotation. Another entry stays whole.
func splitCode(entry handoff.Value) (entries []handoff.Value) {
	if entry.Node.Kind != tree.Code {
		return []handoff.Value{entry}
	}
	for line := range strings.Lines(strings.NewReplacer("\\\n", "", "\\\r\n", "").Replace(entry.Text)) {
		if hasWords(line) {
			entries = append(entries, handoff.Value{Text: strings.TrimSpace(line), Node: entry.Node})
		}
	}
	return entries
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func (m *mapper) isContent(text string) bool { return hasWords(text) && !m.languages.IsSlot(text) }

// saysNone reports an entry such as "None" or "Backend: none".
func (m *mapper) saysNone(entry handoff.Value) bool {
	const short = 20
	node := entry.Node
	return m.languages.SaysNone(entry.Text) || node.Key != "" && len(node.Text) < short && m.languages.SaysNone(node.Text)
}

func (m *mapper) isTickedOff(entry handoff.Value) bool {
	return m.boxOf(entry.Node) == tree.Checked || strings.HasPrefix(entry.Text, "~~")
}

func isTrue(flag *tree.Node) bool { return strings.EqualFold(flag.Text, "true") }

// The emoji that stand for a box.
const (
	doneMarks = "✅✓✔☑"
	openMarks = "❌⬜☐"
)

// holdsMark is [strings.ContainsAny] for doneMarks or openMarks. Each of them starts with the same byte, which is far quicker to look for.
func holdsMark(text, marks string) bool {
	return strings.IndexByte(text, dashOrArrowByte) >= 0 && strings.ContainsAny(text, marks)
}

// boxOf reads whether an entry is done: from its checkbox, an emoji, or a member that says so.
func (m *mapper) boxOf(node *tree.Node) tree.Box {
	if node.Kind == tree.Object {
		return m.boxOfObject(node)
	}
	if box := cmp.Or(node.Box, typedBox(node)); box != tree.NoBox {
		return box
	}
	// In a row the mark may stand in any cell. Elsewhere it comes first.
	text := node.Raw()
	if node.Kind != tree.Row {
		text = strings.TrimLeft(node.Statement(), "*. "+digits)
		if node.Kind == tree.Section {
			text = afterOrdinal(node.Key)
		}
		text = text[:min(len(text), len("✅"))]
	}
	switch {
	case holdsMark(text, doneMarks):
		return tree.Checked
	case holdsMark(text, openMarks):
		return tree.Unchecked
	}
	return tree.NoBox
}

// typedBox reads a box where Markdown has none: at the start of a paragraph, a heading or a cell, or after a label.
func typedBox(node *tree.Node) tree.Box {
	texts := []string{node.Key, node.Text}
	if node.Kind == tree.Section {
		_, start, _ := cutTitle(node.Key)
		texts = []string{node.Key, node.Key[start:], afterOrdinal(node.Key)}
	}
	for i := 0; node.Kind == tree.Row && i < len(node.Children); i++ {
		texts = append(texts, node.Children[i].Text)
	}
	for _, text := range texts {
		switch text[:min(len(text), len("[x] "))] {
		case "[x] ", "[X] ", "[x]", "[X]":
			return tree.Checked
		case "[ ] ", "[ ]":
			return tree.Unchecked
		}
	}
	return tree.NoBox
}

// afterOrdinal returns a heading without an opening such as "2." or "Step 2:".
func afterOrdinal(title string) string {
	if label, start, _ := cutTitle(title); hasOrdinal(label) && start < len(title) && len(prose.Words(label)) == 2 && !startsWithNumber(label) {
		return title[start:]
	}
	return strings.TrimLeft(title, "*.) "+digits)
}

func (m *mapper) boxOfObject(node *tree.Node) tree.Box {
	flag, said := m.flagOf(node, doneKeys), node.Get("status")
	switch {
	case flag != nil && !isTrue(flag):
		return tree.Unchecked
	case flag != nil, said != nil && m.readState(said.Text).wholeDone():
		return tree.Checked
	}
	return tree.NoBox
}
