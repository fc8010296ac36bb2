package freeform

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

const enoughForObjective = 40

var (
	labelSaysGoal     = sign{Text: "its label says goal", Weight: 70}
	labelNamesWork    = sign{Text: "its label names the work", Weight: 52}
	labelSumsUp       = sign{Text: "its label says summary", Weight: 41}
	keyNamesWork      = sign{Text: "its key names the session or the stage", Weight: 44}
	labelGivesContext = sign{Text: "its label gives the context", Weight: 36}
	sentenceSaysGoal  = sign{Text: "the sentence says what the work is for", Weight: 43}
	opensWithRequest  = sign{Text: "the handoff opens with this request", Weight: 42}
	isTitle           = sign{Text: "it is the title", Weight: 26}

	goalIsOfPart     = sign{Text: "it belongs to one step or part", Weight: -28}
	goalIsCarriedOn  = sign{Text: "it is from an older entry", Weight: -10}
	goalIsBroad      = sign{Text: "its label is about more than this work", Weight: -4}
	goalIsLate       = sign{Text: "it comes late in the file", Weight: -8}
	goalShowsIntent  = sign{Text: "it says what is wanted", Weight: 8}
	goalIsReport     = sign{Text: "it reports what was done", Weight: -3}
	goalIsOfDocument = sign{Text: "it is about the file, not the work", Weight: -40}
	goalIsBareName   = sign{Text: "it is only a name", Weight: -14}

	titleIsLong      = sign{Text: "it has several words of its own", Weight: 16}
	titleNamesWork   = sign{Text: "it has a word for work", Weight: 16}
	titleIsLowerCase = sign{Text: "it is a phrase, not a name", Weight: 14}
	titleIsSetOff    = sign{Text: "it follows the word for a handoff", Weight: 5}
)

var (
	intent        = prose.Named("goal.intent")
	goalSentences = prose.Named("goal.sentence")
	workWords     = prose.Named("goal.work")
	// titleWords holds what any handoff's title may have.
	titleWords = prose.Named("goal.title_word", "file.handoff",
		"month.january", "month.february", "month.march", "month.april", "month.may", "month.june",
		"month.july", "month.august", "month.september", "month.october", "month.november", "month.december")
	nameKeys      = prose.Named("goal.name_key")
	contextLabels = prose.Named("goal.context")
	broadLabels   = prose.Named("goal.broad")
)

func (m *mapper) chooseObjective() {
	var r ranking
	for i := range m.blocks {
		if b := &m.blocks[i]; b.says.has(objective | topic | subject) {
			m.offerLabelledGoal(&r, b)
		}
	}
	if m.infers {
		m.offerName(&r)
		m.offerTitle(&r)
	}
	if m.infers && !r.reaches(labelNamesWork.Weight) {
		m.offerGoalSentences(&r)
	}
	m.Objective, _ = m.decide("objective", &r, enoughForObjective)
}

func (m *mapper) offerLabelledGoal(r *ranking, b *block) {
	first := labelSumsUp
	switch {
	case b.says.has(objective):
		first = labelSaysGoal
	case b.says.has(subject):
		first = labelNamesWork
	case m.words(contextLabels).In(b.label):
		first = labelGivesContext
	}
	isHeading := b.node.Kind == tree.Section
	if !b.says.has(objective) && (!b.top || b.isPast) {
		return
	}
	goal, ok := m.goalUnder(b)
	if !ok {
		return
	}
	c := newCandidate(goal, first)
	c.weigh(b.within.has(lists&^topic) || !b.top && !isHeading && !b.isPast, goalIsOfPart)
	c.weigh(m.words(broadLabels).In(b.label), goalIsBroad)
	c.weigh(b.isPast, goalIsCarriedOn)
	c.weigh(b.isNewest, listIsInNewest)
	c.weigh(m.isAboutItself(goal.Text), goalIsOfDocument)
	if !b.says.has(objective) {
		opening := m.firstSentence(goal.Text)
		_, reports := m.words(doneOpenings).Opens(opening)
		c.weigh(first != labelNamesWork && (m.words(intent).In(opening) || m.isAction(opening)), goalShowsIntent)
		c.weigh(first != labelNamesWork && reports, goalIsReport)
		c.weigh(m.isLate(goal.Node) && first != labelGivesContext, goalIsLate)
		c.weigh(m.ownWords(goal.Text) < 2, goalIsBareName)
	}
	r.offer(c)
}

func (m *mapper) isLate(node *tree.Node) bool {
	const shortFile = 1500
	return node.Range.Start > max(shortFile, len(m.file.Text)*2/3)
}

// goalUnder returns the first entry that can be a goal. It passes over other fields, such as the date that opens a summary.
func (m *mapper) goalUnder(b *block) (handoff.Value, bool) {
	// In "Current task: seat maps", the heading's own value comes before what is under it.
	if b.node.Kind == tree.Section && m.isContent(b.own.Text) && m.ownWords(b.own.Text) > 1 && b.says.has(objective|subject) {
		return b.own, true
	}
	entries, slot := m.entriesOf(b)
	if b.says.has(objective) && (b.top || b.node.Kind == tree.Section) && !b.isPast {
		m.noteUnfilled(entries, slot)
	}
	const reach, shortField = 6, 24
	for _, entry := range entries[:min(len(entries), reach)] {
		node := entry.Node
		if !b.says.has(objective|subject) && m.isInSubsection(node, b.node) {
			break
		}
		if node != b.node && node.Key != "" && node.Text != "" {
			says := m.vocabulary.classify(node.Key)
			if says.has(objective | topic | subject) {
				entry.Text = node.Text
			} else if says != 0 || !b.says.has(objective) && len(node.Text) < shortField {
				continue
			}
		}
		return entry, node.Kind != tree.Code && !m.isJunk(entry.Text, b.says.has(objective))
	}
	return handoff.Value{}, false
}

// isInSubsection reports a node that has a heading of its own below a summary, such as "Commits made".
func (m *mapper) isInSubsection(node, summary *tree.Node) bool {
	for above := node; above != nil && above != summary; above = above.Parent {
		if above.Kind == tree.Section && !m.vocabulary.classify(above.Key).has(objective|topic) {
			return true
		}
	}
	return false
}

// offerName offers a field such as "Session: seat maps for the booking page". An id or a slug names no work.
func (m *mapper) offerName(r *ranking) {
	for _, at := range m.statements {
		node := at.node
		isName := at.top && !at.isPast && m.words(nameKeys).In(node.Key)
		if isName && strings.Contains(node.Text, " ") && m.ownWords(node.Text) >= 2 && m.isContent(node.Text) {
			r.offer(newCandidate(textOf(node), keyNamesWork))
			return
		}
	}
}

// isJunk reports a value that names no work: "none", a number, a state such as in_progress, a date or a path.
func (m *mapper) isJunk(text string, calledGoal bool) bool {
	if !strings.ContainsFunc(text, unicode.IsLetter) || m.isBareNone(text) || strings.HasPrefix(text, "(") && m.languages.SaysNone(text) {
		return true
	}
	const longestState = 24
	said := m.readState(text)
	if len(text) <= longestState && said != 0 && !said.has(qualified) && m.ownWords(text) == 0 {
		return true
	}
	isPath := !strings.Contains(text, " ") && strings.Contains(text, "/")
	return !calledGoal && (isPath || m.languages.SaysNone(text) || m.ownWords(text) == 0)
}

// offerTitle offers what a title says besides "Handoff" and its date. A project's name alone is not the work.
func (m *mapper) offerTitle(r *ranking) {
	if m.title == nil || m.past[m.title] {
		return
	}
	text, setOff := m.titleProper(m.title.Key)
	words := m.ownWords(text)
	label, _, _ := cutTitle(m.title.Key)
	if words < 2 || !m.isContent(text) || m.vocabulary.classify(label).has(constraints|blockers) {
		return
	}
	c := newCandidate(handoff.Value{Text: text, Node: m.title}, isTitle)
	c.weigh(words >= 4, titleIsLong)
	c.weigh(m.namesWork(text), titleNamesWork)
	c.weigh(m.hasLowerCaseWords(text), titleIsLowerCase)
	c.weigh(setOff, titleIsSetOff)
	r.offer(c)
}

// titleProper drops an opening such as "Session handoff:".
func (m *mapper) titleProper(title string) (text string, setOff bool) {
	label, start, end := cutTitle(title)
	if start < end && m.ownWords(label) == 0 && !strings.ContainsAny(title[len(label):start], "(（") {
		return strings.Trim(title[start:], " *"), true
	}
	return strings.Trim(title, " *"), false
}

// withoutTitleWords returns a text with spaces in place of the words that any handoff's title may have.
func (m *mapper) withoutTitleWords(text string) string {
	const reach = 200
	text = text[:min(len(text), reach)]
	var own strings.Builder
	covered := 0
	for match := range m.words(titleWords).All(text) {
		own.WriteString(text[covered:match.Start] + " ")
		covered = match.End
	}
	return own.String() + text[covered:]
}

// ownWords counts the words that are not in every title, nor numbers or ids. Three ideographs count as a word.
func (m *mapper) ownWords(text string) int {
	const ideographsToWord = 3
	words, ideographs := 0, 0
	for _, word := range prose.Words(m.withoutTitleWords(text)) {
		first, _ := utf8.DecodeRuneInString(word)
		switch {
		case first > unicode.MaxASCII && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			ideographs++
		case len(word) > 1 && !strings.ContainsAny(word, digits):
			words++
		}
	}
	return words + (ideographs+1)/ideographsToWord
}

func (m *mapper) namesWork(title string) bool {
	own := m.withoutTitleWords(title)
	return m.words(workWords).In(own) || m.isAction(own) && m.ownWords(title) > 2
}

// hasLowerCaseWords tells "seat maps" from "Seat Maps" and "seat-maps", which may be names.
func (m *mapper) hasLowerCaseWords(title string) bool {
	count := 0
	for word := range strings.FieldsSeq(m.withoutTitleWords(title)) {
		if len(word) > 2 && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) }) {
			count++
		}
	}
	return count > 0 && len(strings.Fields(m.withoutTitleWords(title))) > 1
}

func (m *mapper) offerGoalSentences(r *ranking) {
	for s := range m.sentences(goalSentences) {
		c := newCandidate(s.Value, sentenceSaysGoal)
		c.weigh(s.within.has(lists&^topic), goalIsOfPart)
		c.weigh(m.isLate(s.Node), goalIsLate)
		c.weigh(m.isAboutItself(s.Text), goalIsOfDocument)
		c.weigh(m.words(conditional).In(s.before()), sentenceIsOnlyIff)
		r.offer(c)
	}
	// Where the order is the first step, it is not the goal too.
	if order, ok := m.openingOrder(); ok && len(m.NextSteps) > 0 && m.NextSteps[0].Node != order.Node {
		r.offer(newCandidate(order, opensWithRequest))
	}
}
