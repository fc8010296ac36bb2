package freeform

import (
	"slices"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// stepList is what stands under one label, read as steps.
type stepList struct {
	// node holds the list, and says is what its label introduces.
	node    *tree.Node
	says    concepts
	entries []step
	slot    handoff.Value
	score   int
}

func (l *stepList) has(role role) bool {
	return slices.ContainsFunc(l.entries, func(entry step) bool { return entry.role == role })
}

// standing holds the labels that say how things stand.
const standing = completed | status | overview

// work returns the entries that are steps. Where there is none, a routine or a remark is the best that the writer gave.
func (l *stepList) work() []step {
	// Under a label such as "State and next move", the steps have to show that they are.
	mixed := l.says.has(standing) && l.has(actionEntry)
	steps := l.keep(func(entry step) bool { return entry.role == actionEntry || entry.role == plainEntry && !mixed })
	if len(steps) == 0 {
		steps = l.keep(func(entry step) bool { return entry.role == routineEntry })
	}
	if len(steps) == 0 && !l.has(noneEntry) && !l.has(doneEntry) {
		steps = l.keep(func(entry step) bool { return entry.role == remarkEntry })
	}
	return steps
}

func (l *stepList) keep(wanted func(step) bool) []step {
	isUnwanted := func(entry step) bool { return !wanted(entry) }
	if !slices.ContainsFunc(l.entries, isUnwanted) {
		return l.entries
	}
	return slices.DeleteFunc(slices.Clone(l.entries), isUnwanted)
}

// stepReader gathers the entries of a list of steps.
type stepReader struct {
	*mapper
	list *stepList
}

func (m *mapper) readSteps(b *block) *stepList {
	r := stepReader{m, &stepList{node: b.node, says: b.says}}
	own := b.own
	switch {
	case b.node.Kind == tree.Bool || b.node.Kind == tree.Number || !m.startList(b.node):
		return r.list
	case own.Stated() && b.node.Kind != tree.Section:
		r.addWithDetails(own)
		return r.list
	case m.languages.SaysNone(own.Text) || m.isAction(own.Text) && !slices.ContainsFunc(b.node.Children, isNumbered):
		r.add(own)
	}
	if b.node.Kind == tree.Object && m.objectText(b.node).Stated() {
		r.add(m.objectText(b.node))
	} else {
		r.below(b.node)
	}
	// A heading's aside, as in "Next: phase 2", is a step only when it is all there is.
	if own.Stated() && !slices.ContainsFunc(r.list.entries, step.isWork) {
		r.add(own)
	}
	r.bringChosenForward()
	return r.list
}

// startList reports whether a list is to be read by itself. One inside another is read once more for each label
// above it, so past a file's worth of that, its entries count only as part of the outer list.
func (m *mapper) startList(node *tree.Node) bool {
	m.listsRead[node] = true
	for above := node.Parent; above != nil; above = above.Parent {
		if m.listsRead[above] {
			m.reread += len(node.Raw())
			return m.reread <= tree.MaxBytes
		}
	}
	return true
}

func (r stepReader) add(entry handoff.Value) {
	value := entry.Text
	if entry.Node.Text != "" {
		value = entry.Node.Text
	}
	if r.languages.IsSlot(value) {
		setOnce(&r.list.slot, handoff.Value{Text: value, Node: entry.Node}, true)
	} else if hasWords(entry.Text) || r.languages.SaysNone(entry.Text) {
		r.list.entries = append(r.list.entries, r.judge(entry))
	}
}

// addWithDetails adds a step together with what its colon introduces, as "Deploy with:" is no step without its command.
func (r stepReader) addWithDetails(entry handoff.Value) {
	count := len(r.list.entries)
	r.add(entry)
	if len(r.list.entries) == count || !endsInColon(entry.Text) {
		return
	}
	if details := detailsOf(entry.Node); details != "" {
		r.list.entries[count].Text += " " + details
	}
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, " *")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// detailsOf returns the open items and the code under a node, or else the code right after it.
func detailsOf(node *tree.Node) string {
	const enough = 400
	below := node.Children
	siblings := node.Parent.Children
	next := sort.Search(len(siblings), func(i int) bool { return siblings[i].Range.Start > node.Range.Start })
	if len(below) == 0 && next > 0 && next < len(siblings) && siblings[next-1] == node && siblings[next].Kind == tree.Code {
		below = siblings[next : next+1]
	}
	var details []string
	length := 0
	for _, child := range below {
		text := child.Statement()
		if length < enough && hasWords(text) && child.Kind != tree.Comment && child.Box != tree.Checked {
			if child.Kind != tree.Code {
				text = strings.TrimRight(text, ".:;。：")
			}
			details = append(details, text)
			length += len(text)
		}
	}
	return strings.Join(details, "; ")
}

// below reads a node's children. Where there is a list, the prose around it counts only if it gives an order before the list.
func (r stepReader) below(parent *tree.Node) {
	children := parent.Children
	listStart := slices.IndexFunc(children, r.isListed)
	hasOrder := false
	for i, node := range children {
		if node.Kind == tree.Comment || r.past[node] || r.isOtherPart(node) {
			continue
		}
		before := len(r.list.entries)
		switch {
		case r.isListed(node):
			r.listed(node)
		case node.Kind == tree.Code:
			// Commands are a step only where no list, and no words before them, have named one.
			if listStart < 0 && !hasOrder {
				r.code(node)
			}
		case listStart < 0 || i < listStart && r.countsBeforeList(node):
			r.prose(node)
		}
		hasOrder = hasOrder || slices.ContainsFunc(r.list.entries[before:], isOrder)
	}
}

// countsBeforeList reports prose that says "none", or gives an order of its own.
func (r stepReader) countsBeforeList(node *tree.Node) bool {
	text := node.Statement()
	return r.languages.SaysNone(node.Text) || r.isAction(text) && !r.leadsIn(r.firstSentence(text))
}

func isOrder(entry step) bool {
	return entry.role == actionEntry || entry.isWork() && endsInColon(entry.Node.Statement())
}

// isListed reports an entry of a list: an item, a row, an element, or a title with what is under it.
func (r stepReader) isListed(node *tree.Node) bool {
	switch node.Kind {
	case tree.Paragraph:
		isTitle := node.Key != "" && node.Text == "" && len(node.Children) > 0
		return isTitle || node.Key != "" && r.isTaggedTitle(node)
	case tree.Section:
		return !r.isOtherPart(node)
	}
	return node.Kind != tree.Code && node.Kind != tree.Quote && node.Kind != tree.Comment
}

// isTaggedTitle reports a line such as "**Priority 1: Merge the branch**".
func (m *mapper) isTaggedTitle(node *tree.Node) bool {
	return strings.ContainsAny(node.Key, digits) && m.isGrouping(node.Key)
}

// isOtherPart reports a title for something else, as "Blockers" is under "Pending work".
func (r stepReader) isOtherPart(node *tree.Node) bool {
	if r.placed[node] {
		return true
	}
	isTitle := node.Kind == tree.Section || node.Key != "" && node.Text == ""
	if !isTitle {
		return false
	}
	label, _, _ := cutTitle(node.Key)
	says := r.vocabulary.classify(label)
	const others = neutral | completed | blockers | resolved | history | criteria | constraints | decisions | objective
	saysOther := !says.has(openWork) && (says.has(others) || says.has(inputs|topic) && !r.namesStep(node.Key))
	return saysOther && len(prose.Words(label)) <= 5 && !r.isAction(node.Key)
}

func (r stepReader) listed(node *tree.Node) {
	switch {
	case node.Kind == tree.Table:
		for _, row := range node.Children[1:] {
			r.add(r.rowStep(row))
		}
	case node.Kind == tree.Object && r.objectText(node).Stated():
		r.add(r.objectText(node))
	case node.Kind == tree.Object || node.Kind == tree.Array:
		r.below(node)
	case node.Kind == tree.Section:
		r.titled(handoff.Value{Text: node.Key, Node: node})
	case node.Kind < tree.Document && node.Key != "" && !r.isGrouping(node.Key):
		r.add(memberText(node))
	case len(node.Children) > 0 && (node.Text == "" || r.isGrouping(node.Statement())):
		r.titled(statement(node))
	case node.Kind != tree.Bool:
		r.addWithDetails(statement(node))
	}
}

func (r stepReader) prose(node *tree.Node) {
	if node.Kind == tree.Quote {
		r.below(node)
	} else if !r.leadsIn(r.firstSentence(node.Statement())) {
		r.addWithDetails(statement(node))
	}
}

// code takes a block of commands for a step.
func (r stepReader) code(node *tree.Node) {
	entry := step{textOf(node), routineEntry}
	for line := range strings.Lines(node.Text) {
		if hasWords(line) && !strings.HasPrefix(line, "#") && !r.isRoutine(line) {
			entry.role = plainEntry
			break
		}
	}
	if r.isContent(node.Text) {
		r.list.entries = append(r.list.entries, entry)
	}
}

// rowStep is like rowText, but leaves out a first cell that only numbers the row.
func (m *mapper) rowStep(row *tree.Node) handoff.Value {
	value := m.rowText(row)
	if number, rest, ok := strings.Cut(value.Text, " | "); ok && !hasWord(number) {
		value.Text = rest
	}
	return value
}

func isNumbered(node *tree.Node) bool { return node.Kind == tree.Item && startsWithNumber(node.Raw()) }
