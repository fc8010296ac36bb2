package freeform

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file says what one entry of a list of steps is.

var (
	verbs         = prose.Named("step.verb")
	lastVerbs     = prose.Named("step.verb_last")
	preambles     = prose.Named("step.preamble")
	pointers      = prose.Named("step.pointer")
	doneOpenings  = prose.Named("step.done")
	stateWords    = prose.Named("step.state")
	routineWords  = prose.Named("step.routine", "sentence.itself")
	readingVerbs  = prose.Named("step.read")
	orientation   = prose.Named("step.orientation")
	stepFields    = prose.Named("step.field")
	sequels       = prose.Named("step.sequel")
	groupingWords = prose.Named("step.grouping")
)

// role is what an entry is to the reader.
type role uint8

const (
	// plainEntry may well be a step, although nothing shows it. "Balcony rows" is one under "Next steps".
	plainEntry role = iota
	actionEntry
	// routineEntry is what every session starts with, such as "Run git status".
	routineEntry
	// remarkEntry says how things stand, or leads in to the steps.
	remarkEntry
	// doneEntry is worded as finished. closedEntry is known to be no step: it is ticked, struck out, a slot, or says "none".
	doneEntry
	closedEntry
	// labelEntry only leads in to other entries, as "Next steps" or "High priority" does.
	labelEntry
	// farEntry has so much work before it in its list that it is not looked at.
	farEntry
)

func (r role) isWork() bool { return r == plainEntry || r == actionEntry || r == farEntry }

// isFar reports an entry that has too much work before it in its list to be the first step, and no mark that sets it apart.
// Most entries of a long file are such, and they are neither judged nor weighed.
func (c *candidate) isFar() bool {
	reach := 4
	if c.under.list == nil {
		reach = 1
	}
	if c.Node.Kind == tree.Paragraph && (c.under.list != nil || c.isTitle() || endsInColon(c.Text)) || c.Node.Kind == tree.Section {
		return false
	}
	isMarked := func() bool {
		return c.boxOf(c.Node) != tree.NoBox || c.isPointedAt() || c.isUnstarted() || c.mentions(announcing)
	}
	return c.workBefore >= reach && c.says == 0 && !isMarked()
}

func (c *candidate) judge() role {
	entry := c.value(openWork)
	isHeading := c.Node.Kind == tree.Section
	switch {
	case c.isTickedOff(entry), c.languages.IsSlot(cmp.Or(c.Node.Text, entry.Text)), !isHeading && c.saysNone(entry):
		return closedEntry
	case c.isDetailOfTicked():
		return closedEntry
	case c.Node == c.title, c.isOnlyLabel():
		return labelEntry
	case c.isDone(entry):
		return doneEntry

	case c.Node.Kind == tree.Code:
		return plainEntry
	case c.isRoutine(entry.Text) && !c.goesOnToWork(entry.Text):
		return routineEntry
	case c.isField(entry) || c.Node.Kind == tree.Row && c.says.has(aboutState) && !c.says.has(openWork) || c.forbids(c.opening()) && !c.goesOnToWork(entry.Text) ||
		c.isOnlyPath(entry.Text) && c.boxOf(c.Node) == tree.NoBox:
		return remarkEntry
	case c.isAction(entry.Text) || c.boxOf(c.Node) == tree.Unchecked:
		return actionEntry
	case c.words(stateWords).In(c.languages.FirstSentence(entry.Text)) && !c.words(directing).In(entry.Text):
		return remarkEntry
	}
	return plainEntry
}

// isTitle reports a heading, or a line that has nothing but a label, such as "**Phase 2: storage**".
func (c *candidate) isTitle() bool {
	node := c.Node
	isBold := strings.HasPrefix(c.Text, "**") && strings.HasSuffix(strings.TrimRight(c.Text, ":"), "**")
	return node.Kind == tree.Section || node.Kind == tree.Paragraph && (isBold || node.Key != "" && node.Text == "")
}

// isOnlyLabel reports a title or an item that says what kind the entries under it are, and is none itself.
func (c *candidate) isOnlyLabel() bool {
	// In "Add the rows. These hold already:" the order is the step, and the rest leads in.
	if c.Node.Kind == tree.Paragraph && endsInColon(c.Text) && c.opensWithWork(c.Text) && !endsInColon(c.languages.FirstSentence(c.Text)) {
		return false
	}
	if c.Node.Kind != tree.Item && c.holdsList() && !c.namesTask() {
		return true
	}
	if !c.isTitle() && (c.Node.Kind != tree.Item || len(c.Node.Children) == 0) {
		return c.leadsIn(c.Text)
	}
	b := c.blockOf[c.Node]
	// In "Next: add the rows" the heading is the step, unless a list follows.
	if b != nil && b.says.has(openWork) && (c.isTitle() || c.Node.Text == "") {
		isStepItself := b.own.Stated() && !c.languages.SaysNone(b.own.Text) && !slices.ContainsFunc(c.Node.Children, isNumbered)
		return !isStepItself && (c.under.list == nil || !c.isAction(c.Text))
	}
	return c.isGrouping(c.Text) || c.leadsIn(c.Text)
}

// isStep reports an entry that is work by itself, so that what is under it is its details.
func (c *candidate) isStep() bool {
	return c.role.isWork() && (!c.isTitle() || c.role == actionEntry || hasOrdinal(c.Text) || c.says.has(openWork) || c.under.list == c.under)
}

// holdsList reports a title or a colon that leads to numbered items, boxes or headings.
func (c *candidate) holdsList() bool {
	below := c.Node.Children
	if len(below) == 0 && endsInColon(c.Text) {
		below = following(c.Node, 1)
	}
	return slices.ContainsFunc(below, func(node *tree.Node) bool {
		return isNumbered(node) || node.Box != tree.NoBox || node.Kind == tree.Section
	})
}

// namesTask reports a title such as "2. Storage" or "Fix the import", as opposed to "Must do before the merge".
func (c *candidate) namesTask() bool {
	label, _, _ := cutTitle(c.Text)
	isOrder := c.isAction(c.Text) && !c.words(urgent).In(label) && !c.says.has(openWork) && !endsInColon(c.Text)
	return c.isTitle() && (isOrder || startsWithNumber(strings.TrimLeft(c.Text, "*")) && c.under.list != nil)
}

// hasOrdinal reports a title that opens as "2.", "Task 3", "P1" or "B." does.
func hasOrdinal(title string) bool {
	const reach = 16
	title = strings.TrimLeft(title, "*")
	isLettered := len(title) > 2 && 'A' <= title[0] && title[0] <= 'Z' && (title[1] == '.' || title[1] == ')')
	return isLettered || strings.ContainsAny(title[:min(len(title), reach)], digits)
}

// isAction reports a text that opens with an order or a command, perhaps after a tag or a preamble: "P1: then rerun the import".
func (m *mapper) isAction(text string) bool {
	if m.opensWithVerb(text) || m.endsWithVerb(text) {
		return true
	}
	rest := afterTag(text)
	if rest != text && m.opensWithVerb(rest) {
		return true
	}
	if _, ok := m.words(preambles).Opens(rest); !ok {
		return strings.HasPrefix(rest, "`/") // an agent's command
	}
	const reach = 80
	_, afterComma, _ := strings.Cut(rest[:min(len(rest), reach)], ", ")
	_, afterWord, _ := strings.Cut(rest, " ")
	return m.opensWithVerb(afterComma) || m.opensWithVerb(afterWord)
}

func (m *mapper) endsWithVerb(text string) bool {
	const longest = 24
	text = strings.TrimRight(m.languages.FirstSentence(text), " *.。")
	tail := text[max(0, len(text)-longest):]
	for match := range m.words(lastVerbs).All(tail) {
		if match.End == len(tail) {
			return true
		}
	}
	return false
}

func (m *mapper) opensWithVerb(text string) bool {
	match, ok := m.words(verbs).Opens(text)
	if !ok {
		return false
	}
	// In "Build: green", "`test.go` is new" and "Plan 3", the word is a name.
	before, after := text[:match.Start], strings.TrimLeft(text[match.End:], "*")
	goesOn := after != "" && strings.ContainsAny(after[:1], ":/._-") && !strings.HasPrefix(after, ": `")
	isNumbered := startsWithOrdinal(after) && m.words(stages).In(text[match.Start:match.End])
	return !strings.ContainsAny(before, "`%") && !goesOn && !isNumbered
}

// afterTag drops a short opening such as "Step 1:", "P0 —", "(A)" or "[High]".
func afterTag(text string) string {
	const longest = 32
	text = strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '`' })
	head := text[:min(len(text), longest)]
	cut := len(text)
	for _, mark := range [...]string{":", "：", ". ", ") ", "] ", "】", " — ", " – ", " - "} {
		if at := strings.Index(head, mark); at >= 0 {
			cut = min(cut, at+len(mark))
		}
	}
	if cut == len(text) || strings.Contains(text[:cut], "`") {
		return text
	}
	return strings.TrimLeft(text[cut:], " *")
}

// isField reports a line of state, such as "Branch: rows".
func (m *mapper) isField(entry handoff.Value) bool {
	node := entry.Node
	if node.Key == "" || node.Text == "" || node.Kind == tree.Section || strings.Count(node.Key, " ") > 2 {
		return false
	}
	says := m.vocabulary.classify(node.Key)
	if says == objective {
		return true // it is often worded as an order, but says what the steps are for
	}
	describes := says.has(aboutState) && !says.has(openWork) || m.words(stepFields).In(node.Key)
	return describes && !m.isAction(node.Text)
}

// isOnlyPath reports a file's name with no word on what to do with it.
func (m *mapper) isOnlyPath(text string) bool {
	if match, ok := m.words(readingVerbs).Opens(text); ok && strings.HasPrefix(text[match.End:], ":") {
		text = text[match.End:]
	}
	text = strings.Trim(text, ":`* ")
	return !strings.Contains(text, " ") && strings.Contains(text, "/") && path.Ext(text) != ""
}

// leadsIn reports a line that only announces the list under it: "Do these in order:".
func (m *mapper) leadsIn(text string) bool {
	return endsInColon(text) && m.words(pointers).In(text)
}

// isGrouping reports a title that says only how urgent or what kind the steps under it are.
func (m *mapper) isGrouping(title string) bool {
	title, _, _ = strings.Cut(title, "(")
	title, _, _ = strings.Cut(title, "（")
	return !slices.ContainsFunc(strings.Fields(without(m.words(groupingWords), title)), hasWord)
}

// hasWord reports more than a lone letter, such as the P of "P1".
func hasWord(text string) bool {
	letters := 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return letters > 1
}

func startsWithNumber(text string) bool {
	text = strings.TrimLeft(text, " #")
	return text != "" && strings.ContainsAny(text[:1], digits)
}

// startsWithOrdinal also takes a lone capital, as the "B" of "Track B".
func startsWithOrdinal(text string) bool {
	rest, spaced := strings.CutPrefix(text, " ")
	first, size := utf8.DecodeRuneInString(rest)
	next, _ := utf8.DecodeRuneInString(rest[size:])
	return startsWithNumber(text) || spaced && unicode.IsUpper(first) && !unicode.IsLetter(next)
}
