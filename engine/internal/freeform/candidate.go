package freeform

import (
	"slices"
	"sort"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// candidate is a text that may be the first step or the objective: an item, a row, a heading, a paragraph, code, or an entry of data.
type candidate struct {
	*mapper
	// Value has the text with its label.
	handoff.Value
	// under is the nearest label above it, and outer the candidate that holds it, or nil.
	under *place
	outer *candidate
	// says is what its own label introduces.
	says concepts
	role role

	// rank counts the entries of its kind before it in its list, and workBefore those of them that are open work.
	rank, workBefore int
	// followsDone says that the list has a finished entry before it.
	followsDone bool
	// leads says that no open work stands between its heading and it.
	leads bool
}

// place is a label with all that is under it: a heading, a line that leads in to a list, a key, or a table's header.
type place struct {
	*mapper
	scope
	node  *tree.Node
	outer *place
	// title is the whole of it, and label the part before a colon or a dash.
	title, label string
	says         concepts
	// list is the nearest place that introduces open work, perhaps this one, or nil.
	list *place
	// workBefore counts the entries of open work that its list has before it, and work those that it has had so far.
	workBefore, work int
	// isLaterStage says that it is, or is under, a heading such as "Phase 2" that follows an open one of its kind.
	isLaterStage bool
}

// heading returns the nearest place that is a heading or a key of data, perhaps this one.
func (p *place) heading() *place {
	for p.outer != nil && p.node.Kind > tree.Section {
		p = p.outer
	}
	return p
}

// gatherCandidates lists the candidates in document order.
func (m *mapper) gatherCandidates() {
	for _, b := range m.blocks {
		if m.blockOf[b.node] == nil || m.placed[b.node] {
			m.blockOf[b.node] = b
		}
	}
	m.gather(m.file.Root, &place{mapper: m, node: m.file.Root, scope: scope{top: true}}, nil)
	for _, list := range m.lists {
		if list.work > 0 && !list.isPast && list.outer.list == nil {
			m.openLists++
		}
	}
}

// tally is how far one list has come.
type tally struct {
	entries, work int
	anyDone       bool
}

func (m *mapper) gather(parent *tree.Node, under *place, outer *candidate) {
	var lists [tree.Comment + 1]tally
	for i, node := range parent.Children {
		isHeader := node.Kind == tree.Row && i == 0
		if node.Kind == tree.Comment || node.Kind == tree.Cell || isHeader {
			continue
		}
		here := under
		if m.past[node] && !under.isPast {
			copied := *under
			copied.isPast, here = true, &copied
		}
		holder := outer
		if text, ok := m.textOfEntry(node); ok {
			holder = m.addCandidate(text, here, outer, &lists[node.Kind])
		}
		if isEntryOfData := node.Kind == tree.Object && holder != outer; len(node.Children) > 0 && node.Kind != tree.Row && !isEntryOfData {
			m.gather(node, m.placeOf(node, here), holder)
		}
	}
}

// textOfEntry returns what a node says, if it is one that can be a candidate.
func (m *mapper) textOfEntry(node *tree.Node) (text handoff.Value, ok bool) {
	switch node.Kind {
	case tree.Section:
		text = handoff.Value{Text: node.Key, Node: node}
	case tree.Paragraph, tree.Item:
		text = statement(node)
	case tree.Code, tree.String:
		text = textOf(node)
	case tree.Row:
		text = m.rowText(node)
		// A first cell that only numbers the row is no part of what it says.
		if number, rest, ok := strings.Cut(text.Text, " | "); ok && !hasWord(number) {
			text.Text = rest
		}
	case tree.Object:
		if node.Parent.Kind == tree.Array || m.labelOf(node).has(openWork) {
			text = m.objectText(node)
		}
	}
	return text, text.Stated() && (hasWords(text.Text) || m.languages.SaysNone(text.Text))
}

// labelOf returns what a node's own label introduces. That of a row is its first cell.
func (m *mapper) labelOf(node *tree.Node) concepts {
	isRow := node.Kind == tree.Row && len(node.Children) > 1
	if isRow {
		node = node.Children[1]
	}
	b := m.blockOf[node]
	switch {
	case b == nil:
		return 0
	case isRow && b.label == node.Key:
		return b.says & nextStep // a column's header is no label of the row
	}
	return b.says
}

func (m *mapper) addCandidate(text handoff.Value, under *place, outer *candidate, list *tally) *candidate {
	c := &candidate{
		mapper: m, Value: text, under: under, outer: outer, says: m.labelOf(text.Node),
		rank: list.entries, workBefore: list.work, followsDone: list.anyDone, leads: under.heading().work == 0,
	}
	c.role = farEntry
	if !c.isFar() {
		c.role = c.judge()
	}
	list.entries++
	list.anyDone = list.anyDone || c.role == doneEntry || c.role == closedEntry && m.isTickedOff(text)
	if c.role.isWork() {
		list.work++
	}
	// A heading that is a step leaves the work to be counted by what is under it.
	if c.role.isWork() && c.Node.Kind != tree.Section {
		for above := under; above != nil; above = above.outer {
			above.work++
		}
	}
	m.candidates = append(m.candidates, c)
	return c
}

// placeOf returns the place of what is under a node. One without a label leaves it as it is.
func (m *mapper) placeOf(node *tree.Node, outer *place) *place {
	p := &place{mapper: m, scope: outer.scope, node: node, outer: outer, title: node.Key, label: node.Key, list: outer.list}
	switch {
	case node.Kind == tree.Table:
		p.title = m.rowText(node.Children[0]).Text
		p.label = p.title
	case node.Kind == tree.Item || node.Kind == tree.Paragraph:
		p.title = node.Statement()
	case node.Key == "":
		return outer
	}
	if b := m.blockOf[node]; b != nil {
		p.label, p.says, p.isNewest = b.label, b.says, b.isNewest
		p.isPast = p.isPast || b.isPast
	} else if node == m.title {
		p.says = m.heading(node).says & (nextStep | remaining)
	}
	if node != m.title {
		p.within |= p.says
	}
	p.isLaterStage = outer.isLaterStage || m.followsOpenStage(node)
	if p.list != nil {
		p.workBefore = p.list.work
	}
	if p.says.has(openWork) && (node != m.title || !holdsSections(node)) {
		m.lists, p.list = append(m.lists, p), p
	}
	return p
}

// followsOpenStage reports a heading such as "Task 2" after a "Task 1" that is not marked as done.
func (m *mapper) followsOpenStage(node *tree.Node) bool {
	if node.Kind != tree.Section || !hasOrdinal(node.Key) {
		return false
	}
	siblings := node.Parent.Children
	at := sort.Search(len(siblings), func(i int) bool { return siblings[i].Range.Start >= node.Range.Start })
	if at == 0 || siblings[at-1].Kind != tree.Section {
		return false
	}
	before := siblings[at-1].Key
	kind, kindBefore := firstWords(node.Key, 1), firstWords(before, 1)
	isAlike := slices.Equal(kind, kindBefore) && hasOrdinal(before) && (!m.isHead(node.Parent) || !startsWithNumber(node.Key))
	return isAlike && !m.endsDone(before) && !holdsMark(before, doneMarks)
}

// isIn reports whether the candidate is a node, or lies under it.
func (c *candidate) isIn(node *tree.Node) bool {
	return node.Range.Start <= c.Node.Range.Start && c.Node.Range.Start < max(node.Range.End, node.Range.Start+1)
}

// candidatesIn returns those at and under a node.
func (m *mapper) candidatesIn(node *tree.Node) []*candidate {
	from := sort.Search(len(m.candidates), func(i int) bool { return m.candidates[i].Node.Range.Start >= node.Range.Start })
	to := sort.Search(len(m.candidates), func(i int) bool { return m.candidates[i].Node.Range.Start >= node.Range.End })
	return m.candidates[from:max(from, to)]
}

// value returns the text without a label that only says what it is, as "Next step:" does.
func (c *candidate) value(label concepts) handoff.Value {
	node := c.Node
	switch {
	case !c.says.has(label):
		return c.Value
	case node.Kind == tree.Row:
		return textOf(node.Children[1])
	case c.blockOf[node].own.Stated():
		return c.blockOf[node].own
	}
	return c.Value
}

// firstWords returns the first words of a text, for the models. Numbers all count as one word.
func firstWords(text string, most int) []string {
	const bytesToWord = 12
	words := prose.Words(text[:min(len(text), most*bytesToWord)])
	words = words[:min(len(words), most)]
	for i, word := range words {
		if strings.ContainsAny(word, digits) {
			words[i] = "0"
		}
	}
	return words
}
