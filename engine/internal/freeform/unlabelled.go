package freeform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file finds steps that no label introduces.

var (
	isOpenBox         = sign{Text: "it is an open box, or a task that is not started", Weight: 34}
	isMarked          = sign{Text: "an arrow marks it as the one to do", Weight: 64}
	isStage           = sign{Text: "it is the first stage of a plan that is not marked done", Weight: 32}
	isUnderWay        = sign{Text: "it is a task that is under way", Weight: 30}
	isListOfOrders    = sign{Text: "it opens a numbered list of orders", Weight: 30}
	isOpeningOrder    = sign{Text: "the handoff opens with this order", Weight: 31}
	isUnderNextTitle  = sign{Text: "the title says that the file is about what comes next", Weight: 27}
	sentenceSaysNext  = sign{Text: "the sentence says what comes next", Weight: 40}
	sentenceDirects   = sign{Text: "the sentence tells the reader what to do", Weight: 31}
	boxIsCondition    = sign{Text: "it is a criterion or a check", Weight: -10}
	ordersAreHowTo    = sign{Text: "its heading is that of a how-to", Weight: -16}
	fileIsLong        = sign{Text: "in a long file, a stray sentence says little", Weight: -8}
	sentenceIsOnlyIff = sign{Text: "it holds only under a condition", Weight: -8}
)

var (
	announcing = prose.Named("sentence.next")
	markers    = prose.Named("step.marker")
	howTo      = prose.Named("tone.how_to")
)

// account holds the labels under which nothing is left to do.
const account = completed | evidence | decisions | constraints | inputs

func (m *mapper) offerUnlabelled(r *stepRanking) {
	offer := func(first sign, list *stepList, weigh func(*candidate)) {
		work := list.work()
		if len(work) == 0 || !work[0].isWork() {
			return
		}
		c := newCandidate(work[0].Value, first)
		weigh(&c)
		m.weighGuess(&c)
		r.offerList(c, list)
	}
	m.offerBoxes(offer)
	m.offerRunning(offer)
	m.offerSections(offer)
	m.offerSentences(offer)
}

// offering ranks a list by its first sign, and by any that weigh adds.
type offering func(first sign, list *stepList, weigh func(*candidate))

func noMoreSigns(*candidate) {}

// offerMarked offers the first heading or item of a plan that an arrow points at: "8.1 Check the build <- next".
func (m *mapper) offerMarked(r *stepRanking) {
	if !slices.ContainsFunc(arrows, func(arrow string) bool { return strings.Contains(m.file.Text, arrow) }) {
		return
	}
	var nodes []*tree.Node
	for i := range m.blocks {
		if b := &m.blocks[i]; b.node.Kind == tree.Section && !b.isPast {
			nodes = append(nodes, b.node)
		}
	}
	for _, at := range m.statements {
		if at.node.Kind == tree.Item && !at.isPast {
			nodes = append(nodes, at.node)
		}
	}
	for _, node := range nodes {
		if m.isPointedAt(node.Key) || m.isPointedAt(node.Text) {
			marked := handoff.Value{Text: cmp.Or(node.Statement(), node.Key), Node: node}
			r.offerList(newCandidate(marked, isMarked), listOf(node, asAction(marked)))
			return
		}
	}
}

var arrows = []string{"←", "<-", "⬅", "👈"}

func (m *mapper) isPointedAt(text string) bool {
	for _, arrow := range arrows {
		if _, mark, found := strings.Cut(text, arrow); found {
			_, opens := m.words(markers).Opens(mark)
			return opens
		}
	}
	return false
}

func (m *mapper) offerBoxes(offer offering) {
	tasks, checks := listOf(m.file.Root), listOf(m.file.Root)
	for _, at := range m.statements {
		node := at.node
		var entry handoff.Value
		switch {
		case at.isPast || at.within.has(constraints):
			continue
		case node.Box == tree.Unchecked && m.isContent(node.Statement()):
			entry = statement(node)
		case node.Key != "" && len(node.Text) < 24 && isPartOfEntry(node) && m.words(unstarted).In(node.Text):
			entry = m.taskOf(node)
		default:
			continue
		}
		if at.within.has(criteria | evidence) {
			checks.entries = append(checks.entries, asAction(entry))
		} else {
			tasks.entries = append(tasks.entries, asAction(entry))
		}
	}
	offer(isOpenBox, tasks, func(c *candidate) { c.weigh(m.isAction(c.Text), stepIsAction) })
	offer(isOpenBox, checks, func(c *candidate) {
		c.weigh(true, stepIsAction)
		c.weigh(true, boxIsCondition)
	})
}

// isPartOfEntry reports a row's cell, or a member of an object in a list.
func isPartOfEntry(node *tree.Node) bool {
	return node.Kind == tree.Cell || node.Parent.Parent != nil && node.Parent.Parent.Kind == tree.Array
}

func (m *mapper) offerRunning(offer offering) {
	list := listOf(m.file.Root)
	for _, task := range m.Running {
		list.entries = append(list.entries, step{task, plainEntry})
	}
	offer(isUnderWay, list, noMoreSigns)
}

// offerSections looks at headings: stages such as "Phase 2: storage", and sections that hold a numbered list of orders.
func (m *mapper) offerSections(offer offering) {
	stagesLeft := listOf(m.file.Root)
	for i := range m.blocks {
		b := &m.blocks[i]
		if b.node.Kind != tree.Section || b.isPast || (b.says | b.within).has(account|criteria|neutral) {
			continue
		}
		if m.isOpenStage(b.node) {
			stagesLeft.entries = append(stagesLeft.entries, asAction(handoff.Value{Text: b.node.Key, Node: b.node}))
		} else if !b.says.has(openWork) && m.opensWithOrders(b.node) {
			offer(isListOfOrders, m.readSteps(&block{node: b.node}), func(c *candidate) {
				c.weigh(m.words(howTo).In(b.node.Key) || m.words(background).In(b.node.Key) || b.within != 0, ordersAreHowTo)
			})
		}
	}
	for _, at := range m.statements {
		if at.node.Kind == tree.Paragraph && at.top && !at.isPast && m.isOpenStage(at.node) {
			stagesLeft.entries = append(stagesLeft.entries, asAction(statement(at.node)))
		}
	}
	if len(stagesLeft.entries) > 1 {
		offer(isStage, stagesLeft, noMoreSigns)
	}
	if m.title != nil && holdsSections(m.title) {
		title := m.heading(m.title)
		if title.says.has(nextStep | remaining) {
			title.own = handoff.Value{} // the rest of a title names the file, and no step
			list := m.readSteps(&title)
			offer(isUnderNextTitle, list, func(c *candidate) { c.weigh(m.isAction(c.Text), stepIsAction) })
		}
	}
}

func (m *mapper) isOpenStage(node *tree.Node) bool {
	if !m.namesStage(node.Key) || len(node.Children) == 0 && node.Text == "" {
		return false
	}
	line := node.Key + ": " + m.firstSentence(node.Text)
	return !m.readState(line).someDone() && !holdsMark(line, doneMarks)
}

// namesStage reports a title such as "Phase 2: storage", "Track B" or "P0: the till".
func (m *mapper) namesStage(title string) bool {
	isRanked := len(title) > len("P0:") && title[0] == 'P' && startsWithNumber(title[1:2]) && title[2] == ':'
	match, ok := m.words(stages).Opens(title)
	return isRanked || ok && startsWithOrdinal(title[match.End:])
}

// opensWithOrders reports a section whose first two numbered items are actions.
func (m *mapper) opensWithOrders(section *tree.Node) bool {
	orders := 0
	for _, node := range section.Children {
		if node.Kind != tree.Item {
			continue
		}
		if !startsWithNumber(node.Raw()) || !m.isAction(node.Statement()) {
			return false
		}
		orders++
		if orders == 2 {
			return true
		}
	}
	return false
}

func (m *mapper) offerSentences(offer offering) {
	isLong := m.isLong()
	for s := range m.sentences(directing) {
		if !m.mayBeStep(s) {
			continue
		}
		first := sentenceDirects
		if m.words(announcing).In(s.Text) {
			first = sentenceSaysNext
		}
		offer(first, listOf(s.Node, asAction(s.Value)), func(c *candidate) {
			c.weigh(isLong, fileIsLong)
			c.weigh(isLong && s.within.has(account), listIsInAccount)
			c.weigh(isLong && m.words(conditional).In(s.before()), sentenceIsOnlyIff)
		})
	}
	if order, ok := m.openingOrder(); ok {
		offer(isOpeningOrder, listOf(order.Node, asAction(order)), noMoreSigns)
	}
}

func (m *mapper) mayBeStep(s sentence) bool {
	isName := strings.HasPrefix(s.Text[s.match.End:], ".js")
	asksNothing := m.languages.SaysNone(s.Text) || m.forbids(s.Text) || holdsMark(s.Text, doneMarks) && m.endsDone(s.Text)
	return !isName && !asksNothing && !m.isAboutItself(s.Text) && !m.isRoutine(s.Text)
}

// openingOrder returns the handoff's first paragraph if that is an order, as in a prompt for the next session.
func (m *mapper) openingOrder() (handoff.Value, bool) {
	for _, at := range m.statements {
		node := at.node
		if node.Kind != tree.Paragraph || node.Key != "" || m.isAboutItself(node.Text) {
			continue
		}
		opensFile := node.Parent == m.file.Root || node.Parent == m.title || node.Parent.Kind == tree.Quote && at.top
		if !opensFile || at.isPast {
			break
		}
		return statement(node), m.isContent(node.Text) && m.isAction(node.Text) && !m.isRoutine(node.Text)
	}
	return handoff.Value{}, false
}

// selfReferences holds how a handoff speaks of itself, as in "Paste this document into a new chat".
var selfReferences = prose.Named("sentence.itself")

func (m *mapper) isAboutItself(text string) bool {
	return m.words(selfReferences).In(m.firstSentence(text))
}
