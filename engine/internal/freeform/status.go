package freeform

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// state is the set of things that a status says.
type state uint16

const (
	unfinished state = 1 << iota
	done
	stuck
	// held is stuck for a reason that the status itself gives: "on hold", "awaiting approval".
	held
	cancelled
	superseded
	waiting
	part
	whole
	// qualified marks other words before the first "done", which then speaks of them.
	qualified

	halted = stuck | held | cancelled | superseded
)

func (s state) has(some state) bool { return s&some != 0 }
func (s state) someDone() bool      { return s.has(done) && !s.has(unfinished|halted) }
func (s state) wholeDone() bool     { return s.someDone() && !s.has(part|qualified|waiting) }

var (
	denials      = prose.Named("state.denial")
	haltSubjects = prose.Named("state.subject")
	haltSequels  = prose.Named("state.sequel")
)

func (m *mapper) readState(text string) state {
	var said state
	previous := 0
	for match := range m.words(states.phrases).All(text) {
		means, between := states.means(match), text[previous:match.Start]
		// "Completed the parser" has an object, where "Complete, with 185 tests" has a remark.
		if !said.has(done) && (hasWords(between) || means == done && m.hasObject(text[match.End:])) {
			said |= qualified
		}
		if !means.has(halted) || m.isOwnHalt(text, match, means) {
			said |= means
		}
		previous = match.End
	}
	return said
}

// isOwnHalt reports whether a word such as "cancelled" is said of the work, and not of "cancelled orders" or of an old plan.
func (m *mapper) isOwnHalt(text string, match prose.Match, means state) bool {
	const reach = 200
	before := text[max(0, match.Start-reach):match.Start]
	if m.words(denials).In(before[strings.LastIndexAny(before, ",;.—")+1:]) {
		return false
	}
	if means == held {
		return true
	}
	clause := before[strings.LastIndexAny(before, ",;:—–(")+1:]
	if _, after, dashed := strings.Cut(clause, " - "); dashed {
		clause = after
	}
	opensStatus := means == stuck && !hasWords(before)
	rest := text[match.End:]
	_, hasSequel := m.words(haltSequels).Opens(rest)
	return opensStatus || (!goesOn(rest) || hasSequel) && m.ownWords(without(m.words(haltSubjects), clause)) == 0
}

func (m *mapper) hasObject(rest string) bool {
	_, known := m.words(states.phrases).Opens(rest)
	return goesOn(rest) && !known
}

// goesOn reports that a word follows, with no mark before it.
func goesOn(rest string) bool {
	rest, spaced := strings.CutPrefix(rest, " ")
	next, _ := utf8.DecodeRuneInString(rest)
	return spaced && (unicode.IsLetter(next) || next == '`')
}

// chooseStatus finds the line that gives the state of the whole work. A banner that calls the work off comes first.
// Of several lines with the label, it takes the first that has a word for a state, a field before a section's text.
func (m *mapper) chooseStatus() {
	best := -1
	for _, b := range m.blocks {
		if !b.says.has(status) || !b.top || b.isPast {
			continue
		}
		field, ok := m.fieldOf(b)
		// Under the heading "Status", "Branch: main" is another field.
		node := field.Node
		if !ok || node != b.node && node.Key != "" && node.Kind != tree.Cell && !m.vocabulary.classify(node.Key).has(status) {
			continue
		}
		if node != b.node && m.headsOneGroup(node) {
			continue
		}
		signs := count(m.readState(field.Text)&^(qualified|whole|part) != 0, node == b.node && !m.isLate(node), b.isNewest)
		if signs > best {
			m.StatusText, best = field, signs
		}
	}
	if banner, ok := m.banner(); ok && m.infers {
		m.StatusText = banner
	}
	// In "complete (was in progress)", the rest is history.
	present, _, _ := strings.Cut(m.StatusText.Text, " (was ")
	m.stated = m.readState(present)
}

// headsOneGroup reports a line such as "Done" above a list, where "In progress" follows above another.
func (m *mapper) headsOneGroup(line *tree.Node) bool {
	const reach, longest = 50, 24
	after := following(line, reach)
	return line.Kind == tree.Paragraph && len(after) > 0 && after[0].Kind == tree.Item && slices.ContainsFunc(after, func(other *tree.Node) bool {
		return other.Kind == tree.Paragraph && len(other.Statement()) <= longest && m.readState(other.Statement()).has(unfinished|waiting)
	})
}

// banner returns a title's aside or an opening line that calls the work off, as "> Superseded by the March plan" does.
func (m *mapper) banner() (handoff.Value, bool) {
	var lines []handoff.Value
	if m.title != nil {
		lines = append(lines, handoff.Value{Text: m.title.Key, Node: m.title})
	}
	lines = append(lines, m.openingSentences()...)
	if data := m.file.Data(); data != nil {
		for _, member := range data.Children {
			if member.IsText() && m.isContent(member.Text) && !m.languages.SaysNone(member.Text) && m.vocabulary.classify(member.Key) == 0 {
				lines = append(lines, handoff.Value{Text: member.Key, Node: member})
			}
		}
	}
	for _, line := range lines {
		first, opens := m.words(states.phrases).Opens(line.Text)
		quoteHolds := opens && states.means(first) == held && line.Node.Parent.Kind == tree.Quote
		if m.readState(line.Text).has(cancelled|superseded) || quoteHolds || line.Node == m.title && m.titleHalts() {
			return line, true
		}
		// A word such as "deprecated" counts only where it stands alone, as it does before a dash.
		if tag, _, _ := strings.Cut(strings.ReplaceAll(line.Text, " - ", "—"), "—"); m.readState(tag).has(cancelled | superseded) {
			return handoff.Value{Text: strings.TrimSpace(tag), Node: line.Node}, true
		}
	}
	return handoff.Value{}, false
}

// openingSentences returns those that may be a banner: all that are quoted at the head of the file,
// and the first of each of its first paragraphs. Fields such as "Owner: Ops" do not push these further down.
func (m *mapper) openingSentences() (sentences []handoff.Value) {
	const reach = 4
	passed := 0
	for _, at := range m.statements {
		node := at.node
		isQuoted := node.Parent.Kind == tree.Quote
		isInHead := at.top && !at.isPast && at.within == 0 && node.Kind == tree.Paragraph
		if isInHead && (isQuoted || passed < reach) {
			for _, text := range m.languages.Sentences(node.Statement()) {
				sentences = append(sentences, handoff.Value{Text: text, Node: node})
				if !isQuoted {
					break
				}
			}
		}
		if !at.top || node.Key == "" {
			passed++
		}
	}
	return sentences
}

// titleHalts reports a title such as "Refunds (blocked)". In "Blocked users page" the word names the work.
func (m *mapper) titleHalts() bool {
	label, start, end := cutTitle(m.title.Key)
	return slices.ContainsFunc([]string{label, m.title.Key[start:end]}, func(part string) bool {
		match, ok := m.words(states.phrases).Opens(part)
		return ok && states.means(match).has(stuck|held) && !hasWords(part[match.End:])
	})
}
