package freeform

import (
	"path"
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
	doneEntry
	noneEntry
)

// step is an entry, and its role.
type step struct {
	handoff.Value
	role role
}

func (s step) isWork() bool { return s.role == plainEntry || s.role == actionEntry }

func (m *mapper) judge(entry handoff.Value) step {
	switch {
	case m.saysNone(entry):
		return step{entry, noneEntry}
	case m.isDone(entry):
		return step{entry, doneEntry}
	case m.isRoutine(entry.Text) && !m.goesOnToWork(entry.Text):
		return step{entry, routineEntry}
	case m.isField(entry) || m.isOnlyPath(entry.Text) && m.boxOf(entry.Node) == tree.NoBox:
		return step{entry, remarkEntry}
	case m.isAction(entry.Text) || m.boxOf(entry.Node) == tree.Unchecked:
		return step{entry, actionEntry}
	case m.words(stateWords).In(m.firstSentence(entry.Text)) && !m.words(directing).In(entry.Text):
		return step{entry, remarkEntry}
	}
	return step{entry, plainEntry}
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
	text = strings.TrimRight(m.firstSentence(text), " *.。")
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
	const aboutState = branch | commit | status | dated | updated | owner | completed | evidence | inputs | objective | neutral | criteria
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
	return strings.HasSuffix(strings.TrimRight(text, " *"), ":") && m.words(pointers).In(text)
}

// namesStep tells a title that is a step, as "1. Add the rows" or "Phase 3: tests" is, from one that sorts steps, as "High priority" does.
func (m *mapper) namesStep(title string) bool {
	if m.leadsIn(title) || m.isGrouping(title) {
		return false
	}
	first := strings.IndexFunc(title, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	if first < 0 {
		return false
	}
	isNumbered := unicode.IsDigit(rune(title[first]))
	rest := afterTag(title)
	tag := title[first:max(first, len(title)-len(rest))]
	isTagged := tag != "" && (strings.ContainsAny(tag, digits+":：") || !hasWord(tag)) && !m.isGrouping(rest)
	return isNumbered || isTagged || m.isAction(title) || strings.Contains(title, "`")
}

// isGrouping reports a title that says only how urgent or what kind the steps under it are.
func (m *mapper) isGrouping(title string) bool {
	title, _, _ = strings.Cut(title, "(")
	title, _, _ = strings.Cut(title, "（")
	covered := 0
	for match := range m.words(groupingWords).All(title) {
		if hasWord(title[covered:match.Start]) {
			return false
		}
		covered = match.End
	}
	return !hasWord(title[covered:])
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
