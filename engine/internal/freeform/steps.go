package freeform

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// The scores that a list of steps must reach.
const (
	// enoughForStep makes it the answer, if no other is better.
	enoughForStep = 30
	// enoughInLongFile is higher, as a long file has many lists that only look like steps.
	enoughInLongFile = 32
	// doubtful is too little for a step, but too much to say that the handoff has none.
	doubtful = 20
	// furtherList adds a list's steps behind those of the best one.
	furtherList = 44
	// firmList is more than any unlabelled candidate could reach, so none is looked for.
	firmList = 50
)

// What a label says.
var (
	labelSaysNext      = sign{Text: "its label says what comes next", Weight: 55}
	labelAsksForWork   = sign{Text: "its label asks for work", Weight: 45}
	labelSaysRemaining = sign{Text: "its label says what remains", Weight: 42}
	labelSaysRunning   = sign{Text: "its label says what is under way", Weight: 28}
	labelLooksAhead    = sign{Text: "its label looks ahead", Weight: 24}
	labelNamesSteps    = sign{Text: "the label speaks of steps, tasks or their order", Weight: 8}
	labelIsUrgent      = sign{Text: "the label says that it comes first", Weight: 10}
	labelIsForLater    = sign{Text: "the label says that it can wait", Weight: -16}
	labelIsStartUp     = sign{Text: "the label is about starting a session", Weight: -22}
	labelIsBackground  = sign{Text: "the label is about notes, files or commands", Weight: -34}
	labelIsMixed       = sign{Text: "the label also speaks of how things stand", Weight: -12}
	labelIsSentence    = sign{Text: "the label is a whole sentence", Weight: -16}
	labelIsRemark      = sign{Text: "only a remark in brackets says so", Weight: -20}
	labelNamesRisks    = sign{Text: "the label also speaks of risks or questions", Weight: -8}
)

// Where a list stands, and what is in it.
var (
	listHasHeading    = sign{Text: "it has a heading or key of its own", Weight: 6}
	listIsInPart      = sign{Text: "it is a line inside a section about something else", Weight: -14}
	listIsInAccount   = sign{Text: "it stands among what was done, checked or decided", Weight: -24}
	listIsInNewest    = sign{Text: "it is in the newest entry", Weight: 6}
	listIsPlan        = sign{Text: "it is the first of some numbered parts", Weight: 8}
	stepIsAction      = sign{Text: "it is an action", Weight: 11}
	stepIsRoutine     = sign{Text: "it is only a start-up routine", Weight: -16}
	stepIsRemark      = sign{Text: "it only says how things stand", Weight: -20}
	stepFollowsNone   = sign{Text: "the list opens by saying that there is nothing", Weight: -26}
	workIsCalledDone  = sign{Text: "the status calls the work done", Weight: -12}
	stepsAreCalledOff = sign{Text: "another list says that nothing is left", Weight: -14}
)

var (
	stepNouns  = prose.Named("tone.steps")
	urgent     = prose.Named("tone.urgent")
	later      = prose.Named("tone.later")
	startUp    = prose.Named("tone.start_up")
	background = prose.Named("tone.background")
	// faults holds what may be absent while work is left, as in "Remaining bugs: none".
	faults = prose.Named("tone.faults")
)

// stepRanking ranks lists by their first steps.
type stepRanking struct {
	ranking
	leader *stepList
	firm   []*stepList
}

func (r *stepRanking) offerList(c candidate, list *stepList) {
	list.score = c.score
	if r.offer(c) {
		r.leader = list
	}
	if c.score >= furtherList && list.says.has(nextStep|remaining) {
		r.firm = append(r.firm, list)
	}
}

func (m *mapper) chooseSteps() {
	var r stepRanking
	wanted := nextStep | remaining
	if m.infers {
		wanted = openWork
	}
	var labelled []*block
	var lists []*stepList
	for i := range m.blocks {
		if b := &m.blocks[i]; b.says.has(wanted) && !b.isPast {
			labelled, lists = append(labelled, b), append(lists, m.readSteps(b))
			m.noteList(b, lists[len(lists)-1])
		}
	}
	for i, b := range labelled {
		if work := lists[i].work(); len(work) > 0 {
			r.offerList(m.weighList(b, lists[i], work), lists[i])
		}
	}
	if m.infers {
		m.offerMarked(&r)
	}
	if m.infers && !r.reaches(firmList) {
		m.offerUnlabelled(&r)
	}
	needed := enoughForStep
	if m.isLong() {
		needed = enoughInLongFile
	}
	if _, ok := m.decide("first step", &r.ranking, needed); ok {
		m.takeSteps(&r)
	} else if m.isLong() {
		m.DoubtfulStep = m.bestGuess(&r.ranking)
	}
}

// bestGuess returns what may be the first step, where no candidate was good enough.
func (m *mapper) bestGuess(r *ranking) handoff.Value {
	if r.reaches(doubtful) {
		return r.best.Value
	}
	return m.fencedPrompt()
}

// fencedPrompt returns a block of code that is most of the file. That is a prompt to paste, and its steps cannot be read.
func (m *mapper) fencedPrompt() handoff.Value {
	for node := range m.file.Root.All() {
		if node.Kind == tree.Code && len(node.Text) > len(m.file.Text)/2 {
			return textOf(node)
		}
	}
	return handoff.Value{}
}

func (m *mapper) isLong() bool {
	const shortFile = 2500
	return len(m.file.Text) > shortFile
}

// noteList records what a list says besides its steps: where the handoff speaks of them, a slot, or that there is none.
func (m *mapper) noteList(b *block, list *stepList) {
	hasNoValue := !b.node.IsText() && b.node.Text == ""
	isOfHandoff := b.top || b.standsAlone() || hasNoValue || m.comesFirst(b)
	isMeant := b.introduces(nextStep|remaining) && isOfHandoff
	if !isMeant || m.words(background).In(b.label) || b.node.Kind == tree.Bool {
		return
	}
	if m.NextStepsNode == nil {
		m.NextStepsNode = b.node
	}
	if b.says.has(nextStep) && len(list.entries) == 0 {
		m.noteUnfilled(nil, list.slot)
	}
	isEmptied := len(list.entries) > 0 && (list.entries[0].role == noneEntry || len(list.work()) == 0)
	if !isEmptied || b.says.has(risks|blockers) || m.words(faults).In(b.label) {
		return
	}
	setOnce(&m.nothingLeft, list.entries[0].Value, b.says.has(remaining))
	setOnce(&m.nothingNext, list.entries[0].Value, b.says.has(nextStep))
}

// comesFirst reports a label that means the next steps wherever it stands. "Action:" may describe anything.
func (m *mapper) comesFirst(b *block) bool {
	return b.says.has(nextStep) && (m.words(foremost).In(splitCamelCase(b.label)) || m.vocabulary.teaches(b.label))
}

func (m *mapper) labelSign(b *block) sign {
	switch {
	case m.comesFirst(b):
		return labelSaysNext
	case b.says.has(nextStep):
		return labelAsksForWork
	case b.says.has(remaining):
		return labelSaysRemaining
	case b.says.has(running):
		return labelSaysRunning
	}
	return labelLooksAhead
}

func (m *mapper) weighList(b *block, list *stepList, work []step) candidate {
	first := work[0]
	c := newCandidate(first.Value, m.labelSign(b))
	label, title := splitCamelCase(b.label), splitCamelCase(b.label)
	if b.node.Kind == tree.Section {
		title = b.node.Key
	}
	namesSteps := m.words(stepNouns).In(label)
	c.weigh(namesSteps, labelNamesSteps)
	c.weigh(m.words(urgent).In(title), labelIsUrgent)
	// "Next steps / future work" holds both, the next steps first.
	opening, _, _ := strings.Cut(title, "/")
	c.weigh(m.words(later).In(opening), labelIsForLater)
	if !m.vocabulary.teaches(b.label) && !namesSteps {
		c.weigh(m.words(startUp).In(label), labelIsStartUp)
		c.weigh(m.words(background).In(label), labelIsBackground)
	}
	c.weigh(b.says.has(risks) && !namesSteps, labelNamesRisks)
	c.weigh(b.inBrackets, labelIsRemark)
	c.weigh(b.says.has(standing), labelIsMixed)
	c.weigh(m.isRambling(b.label), labelIsSentence)

	isNested := b.node.Kind < tree.Document && !b.top && !b.within.has(openWork)
	c.weigh(b.standsAlone() && !isNested, listHasHeading)
	// A list inside another is no better than the start of that one, unless its own label is more urgent.
	isInList := b.within.has(nextStep|remaining) && !b.says.has(nextStep)
	c.weigh(isNested || isInList || !b.standsAlone() && !b.top, listIsInPart)
	c.weigh(b.within.has(account|criteria) && !b.standsAlone(), listIsInAccount)
	c.weigh(list.entries[0].role == noneEntry && first.role != actionEntry, stepFollowsNone)
	c.weigh(!b.says.has(nextStep|remaining) && m.isInParts(work), listIsPlan)
	m.weighStep(&c, b.scope, first)
	if !b.says.has(nextStep | remaining) {
		m.weighGuess(&c)
	}
	return c
}

// isInParts reports steps of which the first two have a heading each, such as "Block 1" and "Block 2".
func (m *mapper) isInParts(work []step) bool {
	isPart := func(entry step) bool { return entry.Node.Kind == tree.Section && m.namesStage(entry.Node.Key) }
	return len(work) > 1 && isPart(work[0]) && isPart(work[1])
}

// isRambling reports a long label that comes to open work only late, as "What the log says is next" does.
func (m *mapper) isRambling(label string) bool {
	const manyWords = 5
	for match := range m.words(labels.phrases()).All(label) {
		if labels.means(match).has(openWork) {
			return strings.Count(label[:match.Start], " ") >= manyWords
		}
	}
	return false
}

func (m *mapper) weighStep(c *candidate, at scope, first step) {
	c.weigh(at.isNewest, listIsInNewest)
	c.weigh(first.role == actionEntry, stepIsAction)
	c.weigh(first.role == routineEntry, stepIsRoutine)
	c.weigh(first.role == remarkEntry, stepIsRemark)
}

// weighGuess holds a candidate that no label calls a step against what the handoff says of itself.
func (m *mapper) weighGuess(c *candidate) {
	c.weigh(m.stated.wholeDone(), workIsCalledDone)
	c.weigh(m.nothingLeft.Stated() || m.nothingNext.Stated(), stepsAreCalledOff)
}

// takeSteps lists the best list's steps, and behind them those of the other firm lists.
func (m *mapper) takeSteps(r *stepRanking) {
	m.steps = r.leader
	if r.leader.says.has(nextStep | remaining) {
		m.NextStepsNode = r.leader.node
	}
	slices.SortStableFunc(r.firm, func(a, b *stepList) int { return b.score - a.score })
	for _, entry := range r.leader.work() {
		m.NextSteps = append(m.NextSteps, entry.Value)
	}
	var taken takenSteps
	for _, list := range r.firm {
		if list == r.leader {
			continue
		}
		taken.catchUp(m.NextSteps)
		for _, entry := range list.work() {
			if entry.isWork() && !taken.holds(entry.Value) {
				m.NextSteps = append(m.NextSteps, entry.Value)
			}
		}
	}
}

// takenSteps tells whether a further list only repeats a step, or has a part of one.
type takenSteps struct {
	count int
	nodes map[*tree.Node]bool
	texts map[string]bool
}

// catchUp takes in the steps that have been added since the last call.
func (t *takenSteps) catchUp(steps []handoff.Value) {
	if t.nodes == nil {
		t.nodes, t.texts = map[*tree.Node]bool{}, map[string]bool{}
	}
	for _, step := range steps[t.count:] {
		t.nodes[step.Node], t.texts[strings.ToLower(step.Text)] = true, true
	}
	t.count = len(steps)
}

func (t *takenSteps) holds(step handoff.Value) bool {
	for above := step.Node; above != nil; above = above.Parent {
		if t.nodes[above] {
			return true
		}
	}
	return t.texts[strings.ToLower(step.Text)]
}

func listOf(node *tree.Node, entries ...step) *stepList {
	return &stepList{node: node, entries: entries}
}

func asAction(value handoff.Value) step { return step{value, actionEntry} }
