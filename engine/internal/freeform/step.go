package freeform

import (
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
	for at := 0; at < len(head) && cut == len(text); at++ {
		isBetweenWords := head[at] == ' ' && at+1 < len(head) && head[at+1] != '-' && head[at+1] < utf8.RuneSelf
		if !opensTagMark[head[at]] || isBetweenWords {
			continue
		}
		if length := tagMarkLength(head[at:]); length > 0 {
			cut = at + length
		}
	}
	if cut == len(text) || strings.Contains(text[:cut], "`") {
		return text
	}
	return strings.TrimLeft(text[cut:], " *")
}

var (
	tagMarks = []string{":", "：", ". ", ") ", "] ", "】", " — ", " – ", " - "}
	// opensTagMark holds the first byte of each.
	opensTagMark = [256]bool{':': true, 0xEF: true, '.': true, ')': true, ']': true, 0xE3: true, ' ': true}
)

// tagMarkLength returns the length of the mark that a text opens with, if that can end a tag.
func tagMarkLength(text string) int {
	for _, mark := range tagMarks {
		if strings.HasPrefix(text, mark) {
			return len(mark)
		}
	}
	return 0
}

func (m *mapper) isDone(entry handoff.Value) bool {
	node, text := entry.Node, strings.TrimLeft(entry.Text, "*0123456789. ")
	if box := m.boxOf(node); box != tree.NoBox {
		return box == tree.Checked
	}
	if _, ok := m.words(doneOpenings).Opens(text); ok && !strings.HasPrefix(text, "`") || strings.HasPrefix(text, "~~") {
		return true
	}
	if node.Kind == tree.Row {
		marksDone := func(cell *tree.Node) bool { return m.isDoneMark(cell.Text) || strings.HasPrefix(cell.Text, "~~") }
		return slices.ContainsFunc(node.Children, marksDone)
	}
	return m.endsDone(text) || node.Kind != tree.Section && allTicked(node)
}

// endsDone reports a line such as "Load the feed — done" or "Load the feed ✅".
func (m *mapper) endsDone(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	line = strings.TrimRight(line, " *.)）]")
	if holdsMark(line[max(0, len(line)-len("✅")):], doneMarks) {
		return true
	}
	if _, start, _ := cutTitle(line); m.isDoneMark(line[start:]) {
		return true
	}
	tail := max(1, len(line)-longestDoneMark)
	at := strings.LastIndexFunc(line[min(tail, len(line)):], setsMarkOff)
	return at >= 0 && m.isDoneMark(line[tail+at:])
}

func setsMarkOff(r rune) bool {
	return r == '(' || r == '[' || r == ':' || r > unicode.MaxASCII && strings.ContainsRune("（—–→"+doneMarks, r)
}

const longestDoneMark = 24

func (m *mapper) isDoneMark(text string) bool {
	return text != "" && len(text) <= longestDoneMark && m.readState(text).wholeDone()
}

func allTicked(node *tree.Node) bool {
	isOpen := func(child *tree.Node) bool { return child.Box != tree.Checked }
	return len(node.Children) > 0 && !slices.ContainsFunc(node.Children, isOpen)
}

// isRoutine reports a step that only gets the reader ready, and then asks for nothing more.
func (m *mapper) isRoutine(text string) bool {
	const longest = 160
	text = m.firstSentence(text)
	if len(text) > longest || !m.opensWithRoutine(text) {
		return false
	}
	for match := range m.words(sequels).All(text) {
		rest := text[match.End:]
		if m.isAction(rest) && !m.opensWithRoutine(rest) {
			return false
		}
	}
	return true
}

// goesOnToWork reports a later sentence that gives an order of its own, as in "Start a new session. Add the rows."
func (m *mapper) goesOnToWork(text string) bool {
	const reach = 600
	for start, sentence := range m.languages.Sentences(text[:min(len(text), reach)]) {
		if start > 0 && m.isAction(sentence) && !m.isRoutine(sentence) && !m.forbids(sentence) {
			return true
		}
	}
	return false
}

var prohibitions = prose.Named("sentence.forbidding")

// forbids reports a sentence such as "Please don't retry the job".
func (m *mapper) forbids(sentence string) bool {
	match, ok := m.words(prohibitions).Find(sentence)
	return ok && len(prose.Words(sentence[:match.Start])) <= 1
}

func (m *mapper) opensWithRoutine(text string) bool {
	if _, reads := m.words(readingVerbs).Opens(afterTag(text)); reads && m.words(orientation).In(text) {
		return true
	}
	if m.callsSessionCommand(text) {
		return true
	}
	// The routine must be what the step opens with, or follow its first word, as in "Run git status".
	match, ok := m.words(routineWords).Find(text)
	return ok && len(prose.Words(text[:match.Start])) <= 2
}

var sessionCommands = prose.Named("step.session_command")

// callsSessionCommand reports a step such as "Resume with `/work:resume`".
func (m *mapper) callsSessionCommand(text string) bool {
	before, command, found := strings.Cut(text, "`/")
	name, _, _ := strings.Cut(command, "`")
	// A path, or a command with an argument, says more than that.
	return found && !strings.ContainsAny(name, "/ ") && m.words(sessionCommands).In(name) && len(prose.Words(before)) <= 2
}

// isField reports a line of state, such as "Branch: rows".
func (m *mapper) isField(entry handoff.Value) bool {
	const aboutState = branch | commit | status | dated | updated | owner | completed | evidence | inputs | objective | neutral | criteria
	node := entry.Node
	if node.Key == "" || node.Text == "" || node.Kind == tree.Section || strings.Count(node.Key, " ") > 2 {
		return false
	}
	says := m.vocabulary.classify(node.Key)
	if m.words(stepFields).In(node.Key) {
		return true
	}
	return says.has(aboutState) && !says.has(openWork) && !m.isAction(node.Text)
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
