package freeform

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/model"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file has what the model of the first step can see. The weights are in engine/internal/model/weights.txt.

var (
	stepNouns  = prose.Named("tone.steps")
	urgent     = prose.Named("tone.urgent")
	later      = prose.Named("tone.later")
	startUp    = prose.Named("tone.start_up")
	background = prose.Named("tone.background")
	howTo      = prose.Named("tone.how_to")
	announcing = prose.Named("sentence.next")
	markers    = prose.Named("step.marker")
	preferring = prose.Named("step.chosen", "step.preferred")
	newWork    = prose.Named("step.new_work")
)

// entryFeatures is about the candidate itself.
var entryFeatures = []feature[*candidate]{
	{"it is a heading", func(c *candidate) bool { return c.Node.Kind == tree.Section }},
	{"it is a row", func(c *candidate) bool { return c.Node.Kind == tree.Row }},
	{"it is code", func(c *candidate) bool { return c.Node.Kind == tree.Code }},
	{"it is a numbered item", func(c *candidate) bool { return isNumbered(c.Node) }},
	{"it is a numbered heading or line", func(c *candidate) bool { return c.isTitle() && hasOrdinal(c.Text) }},
	{"it is quoted", func(c *candidate) bool { return c.Node.Parent.Kind == tree.Quote }},
	{"it is a detail of an item", func(c *candidate) bool { return c.Node.Parent.Kind == tree.Item }},
	{"it is a detail of a step", func(c *candidate) bool { return c.outer != nil && c.outer.isStep() }},
	{"it has details", func(c *candidate) bool { return c.Node.Kind == tree.Item && len(c.Node.Children) > 0 }},
	{"it opens in bold", func(c *candidate) bool { return strings.HasPrefix(c.Text, "**") }},
	{"it is a few words", func(c *candidate) bool { return len(c.Text) < 16 }},
	{"it is long", func(c *candidate) bool { return len(c.Text) > 300 }},
	{"it ends in a colon", func(c *candidate) bool { return endsInColon(c.Text) }},
	{"it is a title over a numbered list or boxes", func(c *candidate) bool { return c.isTitle() && c.holdsList() }},
	{"it opens with a name in code", func(c *candidate) bool { return strings.HasPrefix(strings.TrimLeft(c.Text, "*"), "`") }},
	{"it is a title that says only when or how urgent", func(c *candidate) bool {
		return c.isTitle() && c.role != actionEntry && (c.mentions(urgent) || c.mentions(later))
	}},
	{"it is numbered as a later one", func(c *candidate) bool { return isNumbered(c.Node) && c.rank > 0 }},
	{"its numbers go on from another list", func(c *candidate) bool {
		return isNumbered(c.Node) && c.rank == 0 && !strings.HasPrefix(c.Node.Raw(), "1.")
	}},
	{"it is the text of the goal", func(c *candidate) bool {
		return c.Node.Kind == tree.Paragraph && (c.says | c.under.says).has(objective)
	}},
	{"it is the heading of a later stage", func(c *candidate) bool { return c.followsOpenStage(c.Node) }},
	{"it is a question", func(c *candidate) bool { return strings.HasSuffix(strings.TrimRight(c.Text, "* "), "?") }},

	{"it is an order", func(c *candidate) bool { return c.role == actionEntry }},
	{"it is an order to run or check", func(c *candidate) bool { return c.opensWith(readying) }},
	{"it is an order to read", func(c *candidate) bool { return c.opensWith(readingVerbs) }},
	{"it is a start-up routine", func(c *candidate) bool { return c.role == routineEntry }},
	{"it says how things stand", func(c *candidate) bool { return c.role == remarkEntry }},
	{"it is worded as done", func(c *candidate) bool { return c.role == doneEntry }},
	{"it only leads in to other entries", func(c *candidate) bool { return c.role == labelEntry }},
	{"it is a title that names a step", func(c *candidate) bool { return c.isTitle() && c.isStep() }},
	{"it is an open box", (*candidate).isOpenBox},
	{"it is marked as not started", (*candidate).isUnstarted},
	{"an arrow marks it as the one to do", (*candidate).isPointedAt},
	{"it is called recommended or first", func(c *candidate) bool { return c.mentions(preferring) }},
	{"the entry after it opens alike, and is recommended", (*candidate).isPassedOver},
	{"it is called urgent", func(c *candidate) bool { return c.mentions(urgent) }},
	{"it can wait", func(c *candidate) bool { return c.mentions(later) }},
	{"it looks for new work", func(c *candidate) bool { return c.mentions(newWork) }},
	{"it tells the reader what to do", func(c *candidate) bool { return c.mentions(directing) || c.announcement().Stated() }},
	{"its own label says next", func(c *candidate) bool { return c.says.has(nextStep) && c.role != labelEntry }},
	{"its own label says next step", func(c *candidate) bool { return c.role != labelEntry && c.comesFirst(c.blockOf[c.Node]) }},
	{"its own label says just next step", func(c *candidate) bool { return c.role != labelEntry && c.saysJustNext(c.blockOf[c.Node]) }},
	{"its own label says what remains", func(c *candidate) bool { return c.says.has(remaining) && c.role != labelEntry }},
	{"its own label says what is under way", func(c *candidate) bool { return c.says.has(running | outlook | subject) }},
	{"its own label is about something else", func(c *candidate) bool { return c.says != 0 && !c.says.has(openWork) }},

	{"it is the first of its list", func(c *candidate) bool { return c.rank == 0 }},
	{"it is the second work of its list", func(c *candidate) bool { return c.workBefore == 1 }},
	{"more work is before it in its list", func(c *candidate) bool { return c.workBefore > 1 }},
	{"it is the first work under its heading", func(c *candidate) bool { return c.role.isWork() && c.leads }},
	{"it is the first work after finished entries", func(c *candidate) bool { return c.followsDone && c.workBefore == 0 && c.role.isWork() }},
	{"it is the plain start of a list of next steps", func(c *candidate) bool { return c.starts(nextStep) }},
	{"it is the plain start of a list of what remains", func(c *candidate) bool { return c.starts(remaining) }},
	{"it is the plain start of a list that looks ahead", func(c *candidate) bool { return c.starts(outlook | running) }},
	{"it is the plain start of the only list of open work", func(c *candidate) bool { return c.starts(openWork) && c.openLists == 1 }},
	{"it is the plain start of a list called just next steps", (*candidate).startsNextSteps},
	{"it is the plain start of the only list, called just next steps", func(c *candidate) bool { return c.openLists == 1 && c.startsNextSteps() }},
	{"it is the plain start of a list, and an order", func(c *candidate) bool { return c.starts(openWork) && c.role == actionEntry }},
	{"it is in the first fifth of the file", func(c *candidate) bool { return c.Node.Range.Start < len(c.file.Text)/5 }},
}

// placeFeatures is about the labels above it.
var placeFeatures = []feature[*place]{
	{"its label says next", func(p *place) bool { return p.says.has(nextStep) }},
	{"its label says what remains", func(p *place) bool { return p.says.has(remaining) }},
	{"its label looks ahead", func(p *place) bool { return p.says.has(outlook) }},
	{"its label says what is under way", func(p *place) bool { return p.says.has(running) }},
	{"its label is not a heading", func(p *place) bool { return p.node.Kind > tree.Section }},

	{"it is among next steps", func(p *place) bool { return p.within.has(nextStep) }},
	{"it is among what remains", func(p *place) bool { return p.within.has(remaining) }},
	{"it is among plans", func(p *place) bool { return p.within.has(outlook) }},
	{"it is among what is done", func(p *place) bool { return p.within.has(completed | resolved) }},
	{"it is among checks or criteria", func(p *place) bool { return p.within.has(evidence | criteria) }},
	{"it is among decisions or constraints", func(p *place) bool { return p.within.has(decisions | constraints) }},
	{"it is among references", func(p *place) bool { return p.within.has(inputs) }},
	{"it is among risks or questions", func(p *place) bool { return p.within.has(risks) }},
	{"it is under a goal or a task", func(p *place) bool { return p.within.has(objective | subject) }},
	{"it is history, or in an older entry", func(p *place) bool { return p.isPast }},
	{"it is in the newest entry", func(p *place) bool { return p.isNewest }},

	{"its list's label speaks of steps or their order", func(p *place) bool { return p.list != nil && p.list.mentions(stepNouns) }},
	{"its list's label also says how things stand", func(p *place) bool { return p.list != nil && p.list.says.has(completed|status|overview) }},
	{"its list is the first of open work", func(p *place) bool { return p.list != nil && p.list == p.lists[0] }},
	{"its list has work before its label", func(p *place) bool { return p.workBefore > 0 }},
	{"it is in the first group of a list", func(p *place) bool { return p.list != nil && p.list != p && p.workBefore == 0 }},
	{"it is in a later stage", func(p *place) bool { return p.isLaterStage }},
	{"it is in a first stage", func(p *place) bool {
		return !p.isLaterStage && hasOrdinal(p.heading().title) && p.heading().mentions(stages)
	}},
	{"a label above it is urgent", func(p *place) bool { return p.nearMentions(urgent) }},
	{"a label above it is recommended", func(p *place) bool { return p.nearMentions(preferring) }},
	{"a label above it can wait", func(p *place) bool { return p.nearMentions(later) }},
	{"a label above it is about starting a session", func(p *place) bool { return p.nearMentions(startUp) }},
	{"a label above it is about notes, files or commands", func(p *place) bool { return p.nearMentions(background) }},
	{"a label above it is that of a how-to", func(p *place) bool { return p.nearMentions(howTo) }},
	{"its heading is marked as done", func(p *place) bool { return p.endsDone(p.heading().title) || holdsMark(p.heading().title, doneMarks) }},
}

// noStepFeatures is about the answer that the file has no step.
var noStepFeatures = []feature[*mapper]{
	{"no step", func(*mapper) bool { return true }},
	{"no step, in a short file", func(m *mapper) bool { return len(m.candidates) < 12 }},
	{"no step, in a long file", func(m *mapper) bool { return len(m.candidates) > 100 }},
	{"no step, and the status says done", func(m *mapper) bool { return m.stated.someDone() }},
	{"no step, and the status says all done", func(m *mapper) bool { return m.stated.wholeDone() }},
	{"no step, and a list says that nothing is left", func(m *mapper) bool { return m.nothingLeft.Stated() }},
}

func (c *candidate) addStepTerms(terms []model.Term) []model.Term {
	const mostWords = 10
	terms = addFeatures(terms, entryFeatures, c)
	words := firstWords(c.Text, mostWords)
	return model.AddWords(model.AddWords(terms, "first word", words[:min(len(words), 1)]), "word", words)
}

func (p *place) addStepTerms(terms []model.Term) []model.Term {
	const mostWords = 8
	terms = addFeatures(terms, placeFeatures, p)
	heading := p.heading()
	if heading != p {
		terms = model.AddWords(terms, "lead-in", firstWords(p.title, mostWords))
	}
	if heading.node != p.mapper.title {
		terms = model.AddWords(terms, "heading", firstWords(splitCamelCase(heading.title), mostWords))
	}
	if above := heading.outer; above != nil && above.node != p.mapper.title {
		terms = model.AddWords(terms, "heading above", firstWords(above.title, mostWords))
	}
	return terms
}

// opening returns as much of the text as says what it is.
func (c *candidate) opening() string {
	const longest = 160
	return c.Text[:min(len(c.Text), longest)]
}

func (c *candidate) mentions(phrases *prose.Phrases) bool { return c.words(phrases).In(c.opening()) }

func (c *candidate) opensWith(phrases *prose.Phrases) bool {
	_, opens := c.words(phrases).Opens(c.Text)
	return opens
}

func (p *place) mentions(phrases *prose.Phrases) bool {
	const longest = 120
	return p.node != p.mapper.title && p.words(phrases).In(splitCamelCase(p.title[:min(len(p.title), longest)]))
}

// nearMentions asks the place, its heading and its list.
func (p *place) nearMentions(phrases *prose.Phrases) bool {
	heading := p.heading()
	return p.mentions(phrases) || heading != p && heading.mentions(phrases) || p.list != nil && p.list != heading && p.list.mentions(phrases)
}

// starts reports whether the candidate is where a plain reading of its list would start.
func (c *candidate) starts(label concepts) bool {
	list := c.under.list
	return list != nil && list.says.has(label) && c.plainStart(list.node) == c
}

func (c *candidate) startsNextSteps() bool {
	return c.starts(nextStep) && c.saysJustNext(c.blockOf[c.under.list.node])
}

// asksForWork reports an order, something urgent or a stage of a plan, outside the lists of work and the parts that only inform.
func (c *candidate) asksForWork() bool {
	const elsewhere = neutral | openWork | objective | completed | decisions | constraints | advice
	asks := c.role == actionEntry && !c.says.has(aboutState) || c.mentions(directing) || c.mentions(urgent) || c.isTitle() && c.mentions(stages)
	return asks && c.Node != c.title && c.Node.Kind != tree.Code && !(c.says | c.under.within).has(elsewhere)
}

func (c *candidate) isOpenBox() bool { return !c.under.isPast && c.boxOf(c.Node) == tree.Unchecked }

// isPassedOver reports "Option 1" before "Option 2 (recommended)".
func (c *candidate) isPassedOver() bool {
	return c.rank == 0 && c.Node.Kind == tree.Item && !c.mentions(preferring) && slices.ContainsFunc(following(c.Node, 1), func(next *tree.Node) bool {
		return c.words(preferring).In(next.Statement()) && slices.Equal(firstWords(next.Statement(), 1), firstWords(c.Text, 1))
	})
}

// isUnstarted reports a row or an object with a status such as "to do".
func (c *candidate) isUnstarted() bool {
	const longest = 24
	isStatus := func(part *tree.Node) bool { return len(part.Text) < longest && c.words(unstarted).In(part.Text) }
	return (c.Node.Kind == tree.Row || c.Node.Kind == tree.Object) && slices.ContainsFunc(c.Node.Children, isStatus)
}

// isPointedAt reports a line such as "8.1 Check the build <- next".
func (c *candidate) isPointedAt() bool {
	for _, arrow := range [...]string{"←", "<-", "⬅", "👈"} {
		if _, mark, found := strings.Cut(c.Text, arrow); found {
			_, opens := c.words(markers).Opens(mark)
			return opens
		}
	}
	return false
}

// announcement returns the sentence of a paragraph that says what comes next, if it has one.
func (c *candidate) announcement() handoff.Value {
	if c.Node.Kind == tree.Section || c.Node.Kind == tree.Code || !c.words(announcing).In(c.Node.Text) {
		return handoff.Value{}
	}
	return c.sentenceOf(c.Node, c.words(announcing).In)
}
