package freeform

import (
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/model"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	intent        = prose.Named("goal.intent")
	goalSentences = prose.Named("goal.sentence")
	nameKeys      = prose.Named("goal.name_key")
	contextLabels = prose.Named("goal.context")
	broadLabels   = prose.Named("goal.broad")
	// selfReferences holds how a handoff speaks of itself, as in "Paste this document into a new chat".
	selfReferences = prose.Named("sentence.itself")
)

// goalLabels holds the labels that say what the work is.
const goalLabels = objective | topic | subject

// goalFeatures is about a candidate for the objective.
var goalFeatures = []feature[*candidate]{
	{"it is the title", func(c *candidate) bool { return c.Node == c.title }},
	{"it is a title with several words of its own", func(c *candidate) bool { return c.Node == c.title && c.ownWords(c.goalText().Text) >= 4 }},
	{"it is a title with a word for work", func(c *candidate) bool { return c.Node == c.title && c.namesWork(c.goalText().Text) }},
	{"it is a title that follows the word for a handoff", func(c *candidate) bool { return c.Node == c.title && c.goalText().Text != strings.Trim(c.Text, " *") }},
	{"it is a heading", func(c *candidate) bool { return c.Node.Kind == tree.Section && c.Node != c.title }},
	{"it is an item or a row", func(c *candidate) bool { return c.Node.Kind == tree.Item || c.Node.Kind == tree.Row }},
	{"it is quoted", func(c *candidate) bool { return c.Node.Parent.Kind == tree.Quote }},
	{"it is the first of its kind under its label", func(c *candidate) bool { return c.rank == 0 }},
	{"it is a few words", func(c *candidate) bool {
		return len(c.goalText().Text) < 30 && strings.Count(c.goalText().Text, " ") < 3 && !c.says.has(objective|subject)
	}},
	{"it is long", func(c *candidate) bool { return len(c.Text) > 150 }},
	{"its own label says goal", func(c *candidate) bool { return c.says.has(objective) }},
	{"it is called the goal in an older entry", (*candidate).isOlderGoal},
	{"its own label names the work of the whole handoff", func(c *candidate) bool { return c.says.has(subject) && c.isHead(c.Node.Parent) }},
	{"its own label names the work", func(c *candidate) bool { return c.says.has(subject) }},
	{"its own label says summary", func(c *candidate) bool { return c.says&goalLabels == topic }},
	{"its key names the session or the project", (*candidate).hasNameKey},
	{"its key names a stage of a plan", func(c *candidate) bool { return c.Node.Text != "" && c.words(stages).In(splitCamelCase(c.Node.Key)) }},
	{"it is the first prose of the file", func(c *candidate) bool {
		return c.isProse() && c == c.candidates[slices.IndexFunc(c.candidates, (*candidate).isProse)]
	}},
	{"it has an unknown label", func(c *candidate) bool {
		return c.Node.Key != "" && c.Node.Text != "" && c.says == 0 && !c.hasNameKey()
	}},
	{"it says what the work is for", func(c *candidate) bool { return c.mentions(goalSentences) }},
	{"it says what is wanted", func(c *candidate) bool { return c.mentions(intent) }},
	{"it is an order", func(c *candidate) bool { return c.role == actionEntry }},
	{"it reports what was done", func(c *candidate) bool { return c.role == doneEntry }},
	{"it is about the file, not the work", func(c *candidate) bool { return c.mentions(selfReferences) || c.role == routineEntry }},
	{"it is the first step", func(c *candidate) bool { return c == c.start }},
	{"it is in the first lines", func(c *candidate) bool { return c.Node.Range.Start < 600 }},
	{"it comes late in the file", func(c *candidate) bool { return c.isLate(c.Node) }},
}

// goalPlaceFeatures is about the labels above it.
var goalPlaceFeatures = []feature[*place]{
	{"its label says goal", func(p *place) bool { return p.says.has(objective) }},
	{"its label names the work", func(p *place) bool { return p.says.has(subject) }},
	{"its label says summary", func(p *place) bool { return p.says&goalLabels == topic }},
	{"its label gives the context", func(p *place) bool { return p.mentions(contextLabels) }},
	{"its label is about more than this work", func(p *place) bool { return p.mentions(broadLabels) }},
	{"its label says status", func(p *place) bool { return p.says.has(status | overview) }},
	{"it is above the first section", func(p *place) bool { return p.isHead(p.node) }},
	{"it belongs to one step or list", func(p *place) bool { return p.within.has(lists &^ topic) }},
	{"it is history, or in an older entry", func(p *place) bool { return p.isPast }},
}

var noGoalFeatures = []feature[*mapper]{
	{"no objective", func(*mapper) bool { return true }},
	{"no objective, in a short file", func(m *mapper) bool { return len(m.candidates) < 30 }},
}

func (m *mapper) chooseObjective() {
	// "Goal" comes before "Purpose", which may be that of the whole project.
	goals := slices.DeleteFunc(slices.Clone(m.blocks), func(b *block) bool { return !b.says.has(objective) || b.isPast })
	slices.SortStableFunc(goals, func(a, b *block) int {
		return count(m.words(broadLabels).In(a.label)) - count(m.words(broadLabels).In(b.label))
	})
	for _, b := range goals {
		if !b.top && (b.node.Kind != tree.Section || b.within.has(lists&^topic)) {
			continue
		}
		// A goal for the whole handoff is known, and needs no guess.
		m.noteUnfilled(m.entriesOf(b))
		entries := m.candidatesIn(b.node)
		at := slices.IndexFunc(entries, (*candidate).mayBeGoal)
		if b.node.Kind == tree.Cell || b.node.Parent.Kind > tree.Section && b.node.Kind == tree.String {
			setOnce(&m.Objective, b.own, !m.isJunk(b.own.Text, true))
		} else if at >= 0 && !m.words(selfReferences).In(m.languages.FirstSentence(entries[at].Text)) {
			setOnce(&m.Objective, entries[at].goalText(), true)
		}
	}
	if m.infers && !m.Objective.Stated() {
		m.guessObjective()
	}
}

func (m *mapper) guessObjective() {
	const mostWords = 8
	q := question{name: ObjectiveQuestion, ofNone: addFeatures(nil, noGoalFeatures, m)}
	q.isChosen = func(c *candidate) bool { return c.goalText().Node == m.Objective.Node }
	q.ofCandidate = func(c *candidate, terms []model.Term) []model.Term {
		return model.AddWords(addFeatures(terms, goalFeatures, c), "word", firstWords(c.Text, mostWords))
	}
	q.ofPlace = func(p *place, terms []model.Term) []model.Term {
		terms = addFeatures(terms, goalPlaceFeatures, p)
		if p.node == m.title {
			return terms
		}
		return model.AddWords(terms, "heading", firstWords(p.title, mostWords))
	}
	for _, c := range m.candidates {
		// A goal stands near the head of the file, or of a section that is about it.
		const head = 12
		isNear := len(q.options) < head && c.Node.Range.Start < 1500 || c.rank == 0 && c.under.says.has(goalLabels|status|overview) || c.says.has(goalLabels)
		if isNear && c.mayBeGoal() {
			q.options = append(q.options, c)
		}
	}
	odds := m.weigh(q)
	// A goal that an older entry of a log states holds until another replaces it.
	if odds.none() < 0.5 || slices.ContainsFunc(q.options, (*candidate).isOlderGoal) {
		m.Objective = q.options[odds.likeliest()[0]].goalText()
	}
}

func (c *candidate) mayBeGoal() bool {
	isBare := c.isTitle() && c.Node != c.title && (!c.says.has(goalLabels) || c.ownWords(c.value(goalLabels).Text) < 2 || !c.blockOf[c.Node].own.Stated())
	isField := c.says != 0 && !c.says.has(goalLabels) && c.Node != c.title && !c.hasNameKey()
	isCalledGoal := c.says.has(objective) || c.under.says.has(objective)
	text := c.goalText().Text
	isName := c.Node == c.title && c.ownWords(text) < 2
	return !isBare && !isField && !isName && c.Node.Kind != tree.Code && c.isContent(text) && !c.isJunk(text, isCalledGoal)
}

func (c *candidate) goalText() handoff.Value {
	if c.Node == c.title {
		return handoff.Value{Text: c.titleProper(c.Text), Node: c.Node}
	}
	if c.hasNameKey() {
		return textOf(c.Node)
	}
	return c.value(goalLabels)
}

func (c *candidate) isOlderGoal() bool { return c.says.has(objective) && c.under.isPast }

// isProse reports a paragraph that is no field and no quote.
func (c *candidate) isProse() bool {
	return c.Node.Kind == tree.Paragraph && c.Node.Key == "" && c.Node.Parent.Kind != tree.Quote
}

// hasNameKey reports a line such as "Session: refunds".
func (c *candidate) hasNameKey() bool { return c.Node.Text != "" && c.words(nameKeys).In(c.Node.Key) }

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

func (m *mapper) isLate(node *tree.Node) bool {
	const shortFile = 1500
	return node.Range.Start > max(shortFile, len(m.file.Text)*2/3)
}
