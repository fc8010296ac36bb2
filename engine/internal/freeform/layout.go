package freeform

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Layout is what a team's dialect says of one file. Where it is silent, the file is read as free prose is.
type Layout struct {
	// Places gives the nodes of each field that the dialect maps, by the names that [Fields] lists.
	// A field that is mapped to no node is not stated, whatever the file has elsewhere.
	Places map[string][]*tree.Node
	// Statuses gives the state for each of the team's words, by its [StatusKey].
	Statuses map[string]handoff.Status
}

// titleField is the one field that no label introduces.
const titleField = "title"

// placeable has each field, also under the names that handoff-v1 and the vocabulary have for it.
func placeable() map[string]concepts {
	fields := teachable()
	maps.Copy(fields, map[string]concepts{
		titleField: 0, "next_steps": nextStep, "next_action": nextStep, "running": running,
		"inputs": inputs, "completion_criteria": criteria, "updated_at": updated,
	})
	return fields
}

// Fields lists the fields that a dialect can map.
func Fields() []string { return slices.Sorted(maps.Keys(placeable())) }

// StatusKey returns a status without its case and marks, so that "On-Hold" is "on hold". One without words, such as an emoji, stays.
func StatusKey(text string) string {
	if !hasWords(text) {
		return strings.TrimSpace(text)
	}
	return strings.Join(prose.Words(text), " ")
}

// MapLayout reads a file of a team's dialect.
func MapLayout(file *tree.File, vocabulary *Vocabulary, layout Layout) *handoff.Handoff {
	m := layoutMapper{mapper: newMapper(file, vocabulary), layout: layout}
	m.takeOutline()
	m.placeBlocks()
	m.readLists()
	m.readFields()
	m.readEntryDetails()
	m.readTitle()
	m.readStatus()
	m.gatherCandidates()
	m.readNextSteps()
	m.readObjective()
	m.settleStatus()
	return m.Handoff
}

type layoutMapper struct {
	*mapper
	layout Layout
	// mapped holds the concepts that the dialect has a place for, and given the blocks at those places.
	mapped concepts
	given  []*block
}

// placeBlocks labels the mapped nodes, and takes their concepts away from all other labels.
func (m *layoutMapper) placeBlocks() {
	fields := placeable()
	m.placed = map[*tree.Node]bool{}
	for _, name := range slices.Sorted(maps.Keys(m.layout.Places)) {
		m.mapped |= fields[name]
		for _, node := range m.layout.Places[name] {
			if name != titleField && !m.isReplaced(node) {
				m.placed[node] = true
				m.given = append(m.given, m.blockAt(node, fields[name]))
			}
		}
	}
	taken := m.mapped
	if taken.has(updated) {
		taken |= dated
	}
	m.blocks = slices.DeleteFunc(m.blocks, func(b *block) bool { return m.isInPlaced(b.node) })
	for _, b := range m.blocks {
		b.says &^= taken
	}
	m.blocks = append(m.blocks, m.given...)
}

// isReplaced reports Markdown in an older entry of a log. A location in data means what it says, whatever the dates.
func (m *layoutMapper) isReplaced(node *tree.Node) bool {
	for above := node; above != nil && node.Kind >= tree.Document; above = above.Parent {
		if m.past[above] {
			return true
		}
	}
	return false
}

// isInPlaced reports a mapped node, or an entry of a mapped list in data, whose keys the dialect has already given a meaning.
func (m *layoutMapper) isInPlaced(node *tree.Node) bool {
	isMappedList := node.Kind == tree.Array && len(node.Children) > 0 && m.placed[node.Children[0]]
	return m.placed[node] || isMappedList
}

func (m *layoutMapper) blockAt(node *tree.Node, says concepts) *block {
	b := block{node: node, label: node.Key, own: textOf(node)}
	switch node.Kind {
	case tree.Section:
		b = m.heading(node)
	case tree.Object:
		b.own = m.objectText(node)
	case tree.Null:
		b.own.Text = ""
	}
	b.scope, b.says = scope{top: true}, says
	return &b
}

func (m *layoutMapper) blocksOf(concept concepts) []*block {
	return slices.DeleteFunc(slices.Clone(m.given), func(b *block) bool { return b.says != concept })
}

// entryAround returns the object in a list that a mapped member belongs to, as for "steps[*].text", or nil.
func (m *layoutMapper) entryAround(node *tree.Node) *tree.Node {
	object := node.Parent
	if m.placed[node] && object.Kind == tree.Object && object.Parent != nil && object.Parent.Kind == tree.Array {
		return object
	}
	return nil
}

// readEntryDetails reads what stands beside a mapped member: a blocker's owner, and whether a criterion is met.
func (m *layoutMapper) readEntryDetails() {
	for i := range m.Blockers {
		blocker := &m.Blockers[i]
		if entry := m.entryAround(blocker.Node); entry != nil && !blocker.Owner.Stated() {
			blocker.Owner = m.ownerOf(handoff.Value{Node: entry})
		}
	}
	for i := range m.Criteria {
		criterion := &m.Criteria[i]
		if entry := m.entryAround(criterion.Node); entry != nil && criterion.Met == tree.NoBox {
			criterion.Element, criterion.Met = entry, m.boxOf(entry)
		}
	}
}

func (m *layoutMapper) readTitle() {
	nodes, isMapped := m.layout.Places[titleField]
	if !isMapped {
		return
	}
	m.Title = handoff.Value{}
	if len(nodes) > 0 {
		m.Title, _ = m.fieldOf(m.blockAt(nodes[0], 0))
	}
}

func (m *layoutMapper) readStatus() {
	if !m.mapped.has(status) {
		m.chooseStatus()
		return
	}
	for _, b := range m.blocksOf(status) {
		// The team's word counts even where it looks like a slot or like "none", as "todo" and "no" do.
		field, ok := b.own, true
		if m.statusOf(field.Text) == "" {
			field, ok = m.fieldOf(b)
		}
		setOnce(&m.StatusText, field, ok)
	}
	m.stated = m.readState(m.StatusText.Text)
}

// statusOf returns the state of the team's word, which may have a remark after it, as in "stuck: no access".
// The remark may take the word back, as in "done, except the tests".
func (m *layoutMapper) statusOf(text string) handoff.Status {
	if state, ok := m.layout.Statuses[StatusKey(text)]; ok {
		return state
	}
	word, _, _ := cutTitle(text)
	if end := strings.IndexAny(word, ",;.\n"); end > 0 {
		word = word[:end]
	}
	state := m.layout.Statuses[StatusKey(word)]
	remark := text[len(word):]
	said := m.readState(remark)
	switch {
	case state == "" || state == handoff.Superseded || state == handoff.Cancelled:
		return state
	case said.has(stuck | held):
		return handoff.Blocked
	case state == handoff.Complete && (said.has(unfinished) || m.words(reservations).In(remark)):
		return handoff.InProgress
	}
	return state
}

func (m *layoutMapper) readNextSteps() {
	if !m.mapped.has(nextStep) {
		m.chooseSteps()
		return
	}
	for _, b := range m.blocksOf(nextStep) {
		m.noteList(b)
		m.NextStepsNode = cmp.Or(m.NextStepsNode, b.node)
		entry := m.entryAround(b.node)
		if entry == nil && b.node.Kind != tree.Cell {
			if first := m.plainStart(b.node); first != nil {
				m.takeSteps(first)
			}
		} else if m.isContent(b.own.Text) && !m.saysNone(b.own) && (entry == nil || m.boxOf(entry) != tree.Checked) {
			m.NextSteps = append(m.NextSteps, b.own)
		}
	}
}

func (m *layoutMapper) readObjective() {
	if !m.mapped.has(objective) {
		m.chooseObjective()
		return
	}
	for _, b := range m.blocksOf(objective) {
		entries, slot := m.entriesOf(b)
		m.noteUnfilled(entries, slot)
		if len(entries) > 0 {
			setOnce(&m.Objective, entries[0], !m.isBareNone(entries[0].Text))
		}
	}
}

// settleStatus believes the team's word. Any other status is weighed as in free prose.
func (m *layoutMapper) settleStatus() {
	m.Status = m.statusOf(m.StatusText.Text)
	if m.Status == "" {
		m.settleState()
		return
	}
	if !m.Closed() && m.FirmBlocker().Stated() {
		m.Status = handoff.Blocked
	}
	if m.Closed() {
		m.Finished = m.StatusText
	}
	if m.Status == handoff.Complete {
		m.AllDone = m.StatusText
	}
	_, isBareWord := m.layout.Statuses[StatusKey(m.StatusText.Text)]
	if m.Status == handoff.Blocked && len(m.Blockers) == 0 && !isBareWord {
		m.Blockers = []handoff.Blocker{{Value: m.StatusText, Owner: m.ownerOf(m.StatusText)}}
	}
}
