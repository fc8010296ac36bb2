package freeform

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// outline is a file's labels and statements, each in document order.
type outline struct {
	title      *tree.Node
	blocks     []*block
	statements []statementAt
	// past holds the nodes that a newer entry of a log has replaced.
	past map[*tree.Node]bool
}

// scope is what the labels above a node say about it.
type scope struct {
	within concepts
	// top says that a key here describes the whole handoff, not one of its parts.
	top bool
	// isPast is set in an older entry of a log, and under a heading for history.
	isPast bool
	// isNewest is set in the newest entry of a log.
	isNewest bool
	// isMended is set under a heading such as "Bugs fixed".
	isMended bool
}

// block is a heading, or another label that introduces something.
type block struct {
	scope
	node  *tree.Node
	label string
	says  concepts
	// own is the value beside the label, as in "Status: done".
	own handoff.Value
}

// introduces reports whether the block has one of the concepts, and no label above it has already brought that in.
func (b *block) introduces(some concepts) bool { return (b.says &^ b.within).has(some) }

// standsAlone reports a heading or a key of data, as opposed to a label in a line of text.
func (b *block) standsAlone() bool { return b.node.Kind == tree.Section || b.node.Kind < tree.Document }

// statementAt is a paragraph, an item, a cell or a string.
type statementAt struct {
	scope
	node *tree.Node
}

func (m *mapper) takeOutline() {
	// Growing the two lists step by step would cost more than filling them.
	lines := strings.Count(m.file.Text, "\n")
	m.blocks, m.statements = make([]*block, 0, min(lines/4, 256)), make([]statementAt, 0, min(lines, 1024))
	m.past = map[*tree.Node]bool{}
	m.findTitle()
	m.walk(m.file.Root, scope{top: true})
	slices.SortStableFunc(m.Entries, func(a, b handoff.Entry) int { return a.Node.Range.Start - b.Node.Range.Start })
}

// findTitle takes the first heading, unless it is one section among its equals.
func (m *mapper) findTitle() {
	var title *tree.Node
	for _, node := range m.file.Root.Children {
		if node.Level == 0 {
			continue
		}
		if title == nil {
			title = node
		} else if node.Level <= title.Level && title.Level > 1 {
			return
		}
	}
	if title == nil || title.Level > 1 && m.vocabulary.classify(title.Key).has(lists|objective) {
		return
	}
	m.title, m.Title = title, handoff.Value{Text: title.Key, Node: title}
}

func (m *mapper) walk(parent *tree.Node, outer scope) {
	newest := m.findLog(parent, outer)
	for _, node := range parent.Children {
		here := outer
		here.isPast, here.isNewest = outer.isPast || m.past[node], outer.isNewest || node == newest
		switch node.Kind {
		case tree.Code, tree.Comment:
			continue
		case tree.Table:
			m.table(node, here)
			continue
		case tree.Section:
			here = m.section(node, here)
		default:
			here = m.member(node, here)
		}
		if node == newest {
			here.top = !here.within.has(lists &^ topic) // its keys describe the whole handoff
		}
		m.walk(node, here)
	}
}

func (m *mapper) section(node *tree.Node, outer scope) scope {
	b := m.heading(node)
	b.scope = outer
	if node == m.title && holdsSections(node) {
		// The title names the whole document, so what is under it is not all of one concept.
		return outer
	}
	if b.says.has(history) && !outer.isNewest {
		b.isPast = true
	}
	if outer.within.has(lists&^topic) && !outer.top {
		b.says &^= owner // of a part
	}
	m.blocks = append(m.blocks, &b)
	inner := b.scope
	inner.within |= b.says & lists
	if node != m.title {
		inner.isMended = b.says.has(resolved) || outer.isMended && !b.says.has(openWork|blockers|status|overview)
	}
	inner.top = outer.top && (node == m.title || b.says.has(overview|topic|status|objective|branch|commit))
	return inner
}

// heading reads a title such as "Blockers (none)" or "Phase 3: next steps".
func (m *mapper) heading(node *tree.Node) block {
	label, start, end := cutTitle(node.Key)
	if node == m.title {
		label = strings.TrimSuffix(label, ".md") // a title may be the file's own name
	}
	b := block{node: node, label: label, says: m.vocabulary.classify(label)}
	b.own = handoff.Value{Text: node.Key[start:end], Node: node}
	inAside := m.vocabulary.classify(b.own.Text)
	labelIsVague := !b.says.has(^(risks | overview | topic | subject))
	switch {
	case inAside.has(resolved):
		b.says = b.says&^(blockers|remaining|outlook|running) | resolved
	case labelIsVague && inAside.has(openWork) && node != m.title:
		b.says |= inAside & openWork
		b.label, b.own.Text = node.Key, ""
	case !labelIsVague:
		b.says |= inAside & risks
	}
	if strings.HasSuffix(node.Key, ")") && strings.HasSuffix(strings.TrimSpace(node.Key[:start]), "(") && !m.languages.SaysNone(b.own.Text) {
		b.own.Text = ""
	}
	return b
}

func holdsSections(node *tree.Node) bool {
	return len(node.Children) > 0 && node.Children[len(node.Children)-1].Kind == tree.Section
}

// member handles a data member, a paragraph, an item or a quote.
func (m *mapper) member(node *tree.Node, outer scope) scope {
	// A quoted line that is all in bold has only a key, and may be a banner.
	if node.Text != "" || node.Kind == tree.Item || node.Kind == tree.Paragraph && node.Parent.Kind == tree.Quote && len(node.Children) == 0 {
		m.statements = append(m.statements, statementAt{outer, node})
	}
	inner := outer
	if node.Key == "" {
		inner.top = outer.top && (node.Kind == tree.Quote || node.Kind == tree.Object && node.Parent.Kind != tree.Array)
		return inner
	}
	label, _, _ := cutTitle(node.Key)
	b := block{scope: outer, node: node, label: label, own: handoff.Value{Text: node.Text, Node: node}}
	b.says = m.vocabulary.classify(label)
	if node.Kind >= tree.Document {
		b.says = b.inText()
	}
	b.isPast = b.isPast || b.says.has(history) && !b.isNewest
	if b.says != 0 {
		m.blocks = append(m.blocks, &b)
	}
	if outer.top {
		m.inlineFields(node, outer)
	}
	wrapsAll := node.Kind == tree.Object && node.Parent.Parent == nil && len(node.Parent.Children) == 1
	inner.isPast = b.isPast
	inner.within |= b.says & lists
	inner.top = outer.top && (wrapsAll || node.Text == "" && b.says.has(overview|status))
	return inner
}

// inText narrows what a label in a line of text says, since any words can stand before a colon.
func (b *block) inText() concepts {
	says, spaces, hasValue := b.says, strings.Count(b.label, " "), b.node.Text != ""
	if strings.HasPrefix(b.node.Key, "`") && strings.Contains(b.node.Key, "(") {
		says &^= openWork // it names a function, such as `next_page()`
	}
	if spaces > 3 {
		says &= nextStep | remaining
	}
	if hasValue && (spaces > 1 || !b.top) {
		says &^= outlook | constraints
	}
	if hasValue && (b.within.has(completed) || b.isMended) {
		says &^= blockers
	}
	return says
}

// inlineFields reads the further keys of a line such as "Date: … | Owner: …".
func (m *mapper) inlineFields(node *tree.Node, outer scope) {
	const longest = 300
	if node.Kind < tree.Document || len(node.Text) > longest {
		return
	}
	_, rest, more := cutField(node.Text)
	for more {
		offset := len(node.Text) - len(rest)
		var field string
		field, rest, more = cutField(rest)
		label, start, end := cutTitle(field)
		if start == end {
			continue
		}
		part := node.Part(offset+start, offset+end)
		says := m.vocabulary.classify(label) &^ lists
		m.blocks = append(m.blocks, &block{scope: outer, node: part, label: label, says: says, own: textOf(part)})
	}
}

func cutField(text string) (field, rest string, found bool) {
	field, rest, found = strings.Cut(text, " | ")
	if found {
		return field, rest, true
	}
	return strings.Cut(text, " · ")
}

// table reads a row as a key and its value where it can, and otherwise each cell under its column's header.
func (m *mapper) table(table *tree.Node, outer scope) {
	header, rows := table.Children[0], table.Children[1:]
	columns := make([]concepts, len(header.Children))
	for i, title := range header.Children {
		columns[i] = m.vocabulary.classify(title.Text)
		if len(rows) > 1 {
			columns[i] &= nextStep // in a longer table, a column describes the rows
		}
	}
	for _, row := range rows {
		cells := row.Children
		if says := m.keyOfRow(cells, outer); says != 0 {
			m.blocks = append(m.blocks, &block{scope: outer, node: cells[1], label: cells[0].Text, says: says, own: textOf(cells[1])})
			continue
		}
		for i, cell := range cells[:min(len(cells), len(columns))] {
			m.statements = append(m.statements, statementAt{outer, cell})
			if columns[i]&^outer.within != 0 {
				m.blocks = append(m.blocks, &block{scope: outer, node: cell, label: cell.Key, says: columns[i], own: textOf(cell)})
			}
		}
	}
}

// keyOfRow returns what the first cell says, if the row is a key and its value.
func (m *mapper) keyOfRow(cells []*tree.Node, outer scope) concepts {
	isPair := len(cells) == 2 || len(cells) == 3 && outer.top
	if !isPair || strings.Count(cells[0].Text, " ") > 3 {
		return 0
	}
	says := m.vocabulary.classify(cells[0].Text)
	// Under a "Status" header, the first cell names a task, whatever it is called.
	if says == 0 || !says.has(evidence) && m.vocabulary.classify(cells[1].Key).has(status) {
		return 0
	}
	return says
}

func textOf(node *tree.Node) handoff.Value { return handoff.Value{Text: node.Text, Node: node} }

// keySays returns what the label in a node's key introduces.
func (m *mapper) keySays(node *tree.Node) concepts {
	label, _, _ := cutTitle(node.Key)
	return m.vocabulary.classify(label)
}
