package freeform

import (
	"cmp"
	"slices"

	"github.com/handofflint/handofflint/engine/tree"
)

// chooseSteps finds the step to start at, and the list that it belongs to.
func (m *mapper) chooseSteps() {
	var settled []*block
	for _, b := range m.blocks {
		if b.says.has(nextStep|remaining) && !b.isPast {
			m.noteList(b)
			if (!m.infers || m.settlesStart(b)) && m.plainStart(b.node) != nil {
				settled = append(settled, b)
			}
		}
	}
	switch begun := m.startAfterTicks(); {
	case len(settled) > 0:
		// "Next" says more than "remaining".
		first := slices.MaxFunc(settled, func(a, b *block) int {
			return cmp.Or(count(a.says.has(nextStep))-count(b.says.has(nextStep)), count(m.isWeightier(a))-count(m.isWeightier(b)))
		})
		m.takeSteps(m.plainStart(first.node))
		m.NextStepsNode, m.sureness = first.node, 1
	case begun != nil:
		m.takeSteps(begun)
		m.sureness = 1
	case m.infers && m.mayHoldStep():
		m.guessSteps()
	default:
		m.noStep = 1
	}
	if m.start == nil {
		m.StepList = m.TickedList
	}
}

// isWeightier reports a single value, which says more than a list does. In a dialect with an outline, it is the section that counts.
func (m *mapper) isWeightier(b *block) bool {
	if m.infers {
		return b.own.Stated()
	}
	return b.node.Kind == tree.Section
}

// count returns how many of the signs hold.
func count(signs ...bool) (holding int) {
	for _, holds := range signs {
		if holds {
			holding++
		}
	}
	return holding
}

// comesFirst reports a label that means the next steps wherever it stands. "Action:" may describe anything. The block may be nil.
func (m *mapper) comesFirst(b *block) bool {
	return b != nil && b.says.has(nextStep) && (m.words(foremost).In(splitCamelCase(b.label)) || m.vocabulary.teaches(b.label))
}

// mayHoldStep reports whether there is anything to weigh. There is not where the lists of open work are
// all ticked or say "none", nor in a short file that has no such list and asks for nothing.
func (m *mapper) mayHoldStep() bool {
	const short = 800
	isOpen := func(c *candidate) bool {
		return c.isOpenBox() || !c.under.isPast && (c.says.has(openWork) && c.role.isWork() || c.starts(openWork) || c.isUnstarted())
	}
	if m.openLists > 0 || slices.ContainsFunc(m.candidates, isOpen) {
		return true
	}
	isSpent := m.TickedList != nil || m.nothingNext.Stated() || m.nothingLeft.Stated()
	return !isSpent && (len(m.file.Text) > short || slices.ContainsFunc(m.candidates, (*candidate).asksForWork))
}

// saysJustNext reports a label that is "Next steps" or the like, and no more. The block may be nil.
func (m *mapper) saysJustNext(b *block) bool {
	return b != nil && b.says.has(nextStep) && (!hasWord(without(m.words(settling), splitCamelCase(b.label))) || m.vocabulary.teaches(b.label))
}

// settlesStart reports a line "Next step: …" above the first section, or such a key. With it the writer says where to start.
func (m *mapper) settlesStart(b *block) bool {
	holder := b.node.Parent
	if holder.Kind == tree.Row && m.labelOf(holder).has(nextStep) {
		holder = holder.Parent
	}
	if holder.Kind == tree.Quote || holder.Kind == tree.Table {
		holder = holder.Parent
	}
	return b.node.Kind != tree.Section && m.isHead(holder) && m.saysJustNext(b)
}

// isHead reports a node whose own entries stand above the first section.
func (m *mapper) isHead(node *tree.Node) bool {
	return node == m.file.Root || node == m.title || node == m.file.Frontmatter
}

// guessSteps asks the model.
func (m *mapper) guessSteps() {
	q := question{name: StepQuestion, ofCandidate: (*candidate).addStepTerms, ofPlace: (*place).addStepTerms}
	q.ofNone, q.isChosen = addFeatures(nil, noStepFeatures, m), func(c *candidate) bool { return c == m.start }
	q.options = slices.DeleteFunc(slices.Clone(m.candidates), func(c *candidate) bool { return c.role == closedEntry || c.role == farEntry })
	odds := m.weigh(q)
	thresholds := m.modelOf(StepQuestion).Thresholds

	const contenders, faint = 8, 0.01
	order := odds.likeliest()
	order = order[:min(len(order), contenders)]
	best, sureness := surest(q.options, odds, order)
	m.noStep = odds.none()
	if best == nil || m.noStep >= thresholds[NoneThreshold] {
		return
	}
	if m.noStep > 0.5 {
		m.DoubtfulStep = best.stepText()
	} else {
		m.takeSteps(best)
	}
	rivals := []*candidate{best}
	for _, i := range order {
		if odds[i] > faint {
			rivals = append(rivals, q.options[i])
		}
	}
	m.sureness = best.beside(rivals, sureness)
	m.Unsure, m.Passages = m.sureness < thresholds[SureThreshold], m.passagesAt(rivals)
}

// beside corrects a sureness by what scores of single entries cannot show. Of two urgent lists either may be meant,
// while the head of a file's only list, "Next steps", is nearly always right, however terse it is.
func (c *candidate) beside(rivals []*candidate, sureness float64) float64 {
	startsUrgent := func(c *candidate) bool {
		return c.starts(openWork) && c.under.list.outer.list == nil && c.under.list.mentions(urgent)
	}
	isPreferred := func(other *candidate) bool { return other != c && (other.mentions(preferring) || other.isPointedAt()) }
	switch {
	case startsUrgent(c) && slices.ContainsFunc(rivals, func(other *candidate) bool { return startsUrgent(other) && !other.covers(c) }):
		return min(sureness, 0.49)
	case c.openLists == 1 && c.rank == 0 && c.startsNextSteps() && !slices.ContainsFunc(rivals, isPreferred):
		return max(sureness, 0.95)
	}
	return sureness
}

// surest returns the contender that is likeliest to be a right start. One is so, too, if the step is
// an entry that holds it, or the same in other words. A faint contender cannot win by that alone.
func surest(options []*candidate, odds odds, contenders []int) (best *candidate, sureness float64) {
	const faint = 0.25
	for _, i := range contenders {
		if options[i].role == labelEntry || best != nil && odds[i] < faint*odds[contenders[0]] {
			continue
		}
		sum := 0.0
		for _, j := range contenders {
			if options[j].covers(options[i]) {
				sum += odds[j]
			}
		}
		if sum > sureness {
			best, sureness = options[i], sum
		}
	}
	return best, sureness
}

// covers reports whether another candidate is this one, one of its details, the start that it leads in to, or the same step in other words.
func (c *candidate) covers(other *candidate) bool {
	const mostly = 0.6
	if other == c || c.isStep() && other.isIn(c.Node) || c.role == labelEntry && c.says.has(openWork) && c.plainStart(c.Node) == other {
		return true
	}
	own, others := firstWords(c.value(openWork).Text, 16), firstWords(other.value(openWork).Text, 16)
	shared := 0
	for _, word := range others {
		if slices.Contains(own, word) {
			shared++
		}
	}
	return other.Node.Parent != c.Node.Parent && shared > 2 && float64(shared) >= mostly*float64(min(len(own), len(others)))
}

// noteList records what a label says besides its steps: where the handoff speaks of them, a slot, or that there is none.
func (m *mapper) noteList(b *block) {
	hasNoValue := !b.node.IsText() && b.node.Text == ""
	isOfHandoff := b.top || b.standsAlone() || hasNoValue || m.comesFirst(b)
	if !b.introduces(nextStep|remaining) || !isOfHandoff || m.words(background).In(b.label) || b.node.Kind == tree.Bool {
		return
	}
	m.NextStepsNode = cmp.Or(m.NextStepsNode, b.node)
	if m.TickedList == nil && m.plainStart(b.node) == nil {
		m.TickedList = m.tickedList(b.node)
	}
	entries, slot := m.entriesOf(b)
	if b.says.has(nextStep) {
		m.noteUnfilled(entries, slot)
	}
	isEmptied := len(entries) > 0 && (m.saysNone(entries[0]) || m.plainStart(b.node) == nil)
	if isEmptied && !b.says.has(risks|blockers) && !m.words(faults).In(b.label) {
		setOnce(&m.nothingLeft, entries[0], b.says.has(remaining) || m.words(finishing).In(entries[0].Text))
		setOnce(&m.nothingNext, entries[0], b.says.has(nextStep))
	}
}
