// Package freeform maps handoffs that follow no contract onto the model.
package freeform

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Map reads a file by its labels and, where they leave a gap, by its sentences.
func Map(file *tree.File, vocabulary *Vocabulary) *handoff.Handoff {
	m := label(file, vocabulary)
	m.settleStatus()
	m.inferNextSteps()
	m.inferFinished()
	return m.Handoff
}

// MapLabelled reads only what labels introduce, for dialects that have a body in Markdown.
func MapLabelled(file *tree.File, vocabulary *Vocabulary) *handoff.Handoff {
	return label(file, vocabulary).Handoff
}

type mapper struct {
	*handoff.Handoff
	file       *tree.File
	vocabulary *Vocabulary
	title      *tree.Node

	// What stands in when the better source is missing.
	topic, dated, verdict           handoff.Value
	otherSteps, laterSteps, outlook []handoff.Value
	boxes, stages                   []handoff.Value
	saysNoNextStep                  bool
}

// scope is what the labels above a node say about it.
type scope struct {
	within concepts
	// top says that a key here describes the whole handoff, not one of its parts.
	top bool
}

func label(file *tree.File, vocabulary *Vocabulary) *mapper {
	m := &mapper{Handoff: &handoff.Handoff{Dialect: handoff.DialectFreeform}, file: file, vocabulary: vocabulary}
	m.findTitle()
	m.children(file.Root, scope{top: true})
	m.NextSteps = slices.Concat(m.NextSteps, m.otherSteps, m.laterSteps)
	if !m.Objective.Stated() {
		m.Objective = m.topic
	}
	if !m.Updated.Valid && m.dated.Stated() {
		m.Updated = timeOf(m.dated)
	}
	return m
}

// findTitle takes the first heading, unless it is one section among its equals.
func (m *mapper) findTitle() {
	for _, node := range m.file.Root.Children {
		if node.Level == 0 {
			continue
		}
		if m.title == nil {
			m.title = node
		} else if node.Level <= m.title.Level && m.title.Level > 1 {
			m.title = nil
			return
		}
	}
	if m.title != nil && m.title.Level > 1 && m.vocabulary.classify(m.title.Key).has(lists|objective) {
		m.title = nil
	}
	if m.title != nil {
		m.Title = handoff.Value{Text: m.title.Key, Node: m.title}
	}
}

func (m *mapper) children(parent *tree.Node, outer scope) {
	for _, node := range parent.Children {
		switch node.Kind {
		case tree.Table:
			m.table(node, outer)
		case tree.Section:
			m.children(node, m.section(node, outer))
		case tree.Code, tree.Comment:
		default:
			m.children(node, m.member(node, outer))
		}
	}
}

func (m *mapper) section(node *tree.Node, outer scope) scope {
	label, start, end := cutTitle(node.Key)
	found := m.vocabulary.classify(label)
	aside := handoff.Value{Text: node.Key[start:end], Node: node}
	if inAside := m.vocabulary.classify(aside.Text); inAside.has(resolved) {
		found &^= blockers | remaining | outlook | running
	} else if !found.has(^(risks | overview | topic)) {
		// As in "Phase 3: next steps".
		if found |= inAside & (nextStep | remaining | outlook | running); found.has(nextStep | remaining | outlook | running) {
			aside.Text = ""
		}
	} else {
		found |= inAside & risks
	}
	if strings.HasSuffix(node.Key, ")") && !prose.SaysNone(aside.Text) {
		aside.Text = ""
	}
	if node == m.title && m.holdsSections(node) {
		// The title names the whole document, so what is under it is not all of one concept.
		if found.has(nextStep|remaining|outlook) && aside.Stated() {
			m.outlook = append(m.outlook, aside)
		}
		return outer
	}
	m.noteStage(node)
	if outer.within.has(lists) && !outer.top {
		found &^= objective | owner // of a part
	}
	m.take(found&^outer.within, node, aside, outer.top)
	return scope{outer.within | found&lists, outer.top && (node == m.title || found.has(overview|topic|status|objective|branch|commit))}
}

func (m *mapper) holdsSections(node *tree.Node) bool {
	return len(node.Children) > 0 && node.Children[len(node.Children)-1].Kind == tree.Section
}

// member handles a data member, a paragraph, an item or a quote.
func (m *mapper) member(node *tree.Node, outer scope) scope {
	if node.Box == tree.Unchecked && isContent(node.Statement()) {
		m.boxes = append(m.boxes, statement(node))
	}
	m.noteProgress(node, outer)
	if node.Key == "" {
		return scope{outer.within, outer.top && (node.Kind == tree.Quote || node.Kind == tree.Object && node.Parent.Kind != tree.Array)}
	}
	label, _, _ := cutTitle(node.Key)
	found := m.vocabulary.classify(label)
	if node.Kind >= tree.Document && strings.Count(label, " ") > 3 {
		found &= nextStep | remaining // a clause, which may mention anything
	}
	if !outer.top && (node.Text != "" || node.Kind < tree.Document) && found.has(nextStep) && !foremost.In(splitCamelCase(label)) && !m.vocabulary.teaches(label) {
		found &^= nextStep // deep in a document, "Action:" and "Start command:" describe something else
	}
	if node.Kind >= tree.Document && (strings.Count(label, " ") > 1 || node.Text != "" && !outer.top) {
		found &^= outlook
	}
	if node.Kind >= tree.Document && outer.within.has(completed) && node.Text != "" {
		found &^= blockers
	}
	m.take(found&^outer.within, node, handoff.Value{Text: node.Text, Node: node}, outer.top)
	if outer.top {
		m.inlineFields(node)
	}
	wrapper := node.Kind == tree.Object && node.Parent.Parent == nil && len(node.Parent.Children) == 1
	return scope{outer.within | found&lists, outer.top && (wrapper || node.Text == "" && found.has(overview|status))}
}

// inlineFields reads the further keys of a line such as "Date: … | Owner: …".
func (m *mapper) inlineFields(node *tree.Node) {
	if node.Kind < tree.Document || len(node.Text) > 300 {
		return
	}
	for rest := node.Text; ; {
		_, after, ok := cutField(rest)
		if !ok {
			return
		}
		rest = after
		field, _, _ := cutField(rest)
		if label, start, end := cutTitle(field); start < end {
			offset := len(node.Text) - len(rest)
			part := node.Part(offset+start, offset+end)
			m.take(m.vocabulary.classify(label)&^lists, part, handoff.Value{Text: part.Text, Node: part}, true)
		}
	}
}

func cutField(text string) (field, rest string, found bool) {
	if field, rest, found = strings.Cut(text, " | "); found {
		return field, rest, true
	}
	return strings.Cut(text, " · ")
}

func (m *mapper) table(table *tree.Node, outer scope) {
	header, rows := table.Children[0], table.Children[1:]
	cell := func(node *tree.Node) handoff.Value { return handoff.Value{Text: node.Text, Node: node} }
	columns := make([]concepts, len(header.Children))
	for i, title := range header.Children {
		if columns[i] = m.vocabulary.classify(title.Text) &^ outer.within; len(rows) > 1 {
			columns[i] &= nextStep // in a longer table, a column describes the rows
		}
	}
	for _, row := range rows {
		cells := row.Children
		if len(cells) == 2 || len(cells) == 3 && outer.top {
			// Under a "Status" header, the first cell names a task, whatever it is called.
			if found := m.vocabulary.classify(cells[0].Text); found != 0 && strings.Count(cells[0].Text, " ") <= 3 &&
				(found.has(evidence) || !m.vocabulary.classify(cells[1].Key).has(status)) {
				m.take(found&^outer.within, cells[1], cell(cells[1]), outer.top)
				continue
			}
		}
		for i, node := range cells[:min(len(cells), len(columns))] {
			m.take(columns[i], node, cell(node), outer.top)
			m.noteProgress(node, outer)
		}
	}
}
