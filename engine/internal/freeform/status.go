package freeform

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// state is the set of things that a status says.
type state uint8

const (
	unfinished state = 1 << iota
	done
	stuck
	waiting
	part
	whole
	// qualified marks other words before the first "done", which then speaks of them.
	qualified
)

func readState(text string) state {
	var said state
	previous := 0
	for match := range states.phrases().All(text) {
		between := text[previous:match.Start]
		if said&done == 0 && (strings.ContainsFunc(between, unicode.IsLetter) || strings.ContainsAny(between, "0123456789")) {
			said |= qualified
		}
		// "Completed the parser" has an object, where "Complete, with 185 tests" has a remark.
		if said&done == 0 && states.means(match) == done && hasObject(text[match.End:]) {
			said |= qualified
		}
		said, previous = said|states.means(match), match.End
	}
	return said
}

func hasObject(rest string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, " "))
	_, known := states.phrases().Opens(rest)
	return strings.HasPrefix(rest, " ") && (unicode.IsLetter(next) || next == '`') && !known
}

func (s state) someDone() bool  { return s&done != 0 && s&(unfinished|stuck) == 0 }
func (s state) wholeDone() bool { return s.someDone() && s&(part|qualified|waiting) == 0 }

func (m *mapper) settleStatus() {
	said, titled := readState(m.StatusText.Text), readState(m.Title.Text)
	data := m.file.Data()
	// One popular template writes "status: complete" in every file, so there the title must agree.
	constant := data.Get("git_commit") != nil && data.Get("researcher") != nil
	// And where the file is about one phase, so is its status.
	phased := data.Get("phase") != nil && m.StatusText.Stated() && m.StatusText.Node.Parent == data
	switch {
	case said&stuck != 0:
		m.Status = handoff.Blocked
	case said&unfinished != 0:
		m.Status = handoff.InProgress
	case said.someDone() && constant && !titled.someDone():
	case said.wholeDone() && !phased && !m.titleNamesPart():
		m.Status, m.Finished = handoff.Complete, m.StatusText
	case said.someDone():
		m.Finished = m.StatusText
	case said&waiting != 0:
		m.Status = handoff.Ready
	}
	if m.Status == "" && !m.StatusText.Stated() && len(m.Blockers) > 0 {
		if claim := m.sentence(finishing, conditional); finishingAll.In(claim.Text) && readState(claim.Text)&(part|unfinished) == 0 {
			m.Status, m.StatusText, m.Finished = handoff.Complete, claim, claim
		}
	}
	if titled.someDone() && !m.Finished.Stated() {
		m.Finished = m.Title
	}
	if m.Status == handoff.Blocked && len(m.Blockers) == 0 {
		m.inferBlocker()
	}
}

// titleNamesPart reports a title such as "Phase 2 handoff".
func (m *mapper) titleNamesPart() bool {
	for match := range states.phrases().All(m.Title.Text) {
		if states.means(match) == part && startsWithNumber(m.Title.Text[match.End:]) {
			return true
		}
	}
	return false
}

func startsWithNumber(text string) bool {
	text = strings.TrimLeft(text, " #")
	return text != "" && text[0]-'0' < 10
}

// inferBlocker finds the reason in the status itself, or in a sentence.
func (m *mapper) inferBlocker() {
	match, _ := states.phrases().Find(m.StatusText.Text)
	reason := m.StatusText
	if rest := reason.Text[match.End:]; len(rest) < 8 || !isContent(rest) {
		reason = m.sentence(hindered, nil)
		for node := range m.file.Root.All() {
			if !reason.Stated() && reasons.In(node.Key) {
				entries, _ := m.entries(node, handoff.Value{Text: node.Text, Node: node}, 0)
				reason = append(entries, reason)[0]
			}
		}
	}
	if !reason.Stated() {
		reason = m.explanationAfter(m.StatusText.Node)
	}
	if reason.Stated() {
		m.Blockers = append(m.Blockers, handoff.Blocker{Value: reason})
	}
}

// explanationAfter returns the paragraph right after a status, if it speaks of a lack.
func (m *mapper) explanationAfter(status *tree.Node) handoff.Value {
	siblings := status.Parent.Children
	if next := slices.Index(siblings, status) + 1; next > 0 && next < len(siblings) && siblings[next].Kind == tree.Paragraph && lacking.In(siblings[next].Text) && siblings[next].Key == "" {
		return statement(siblings[next])
	}
	return handoff.Value{}
}

// noteProgress records an entry whose own status says that it is running, or yet to start.
func (m *mapper) noteProgress(node *tree.Node, outer scope) {
	said := node.Text
	if node.Kind == tree.Item && node.Key == "" && outer.within.has(topic|completed) {
		_, start, end := cutTitle(said) // as in "Retry logic (in progress)"
		said = said[start:end]
	} else if node.Key == "" || outer.top && node.Kind != tree.Cell && node.Parent.Parent == nil {
		return
	}
	switch {
	case said == "" || len(said) > 24:
	case outer.within.has(topic|completed) && m.vocabulary.classify(said) == running:
		m.Running = append(m.Running, m.entryOf(node))
	case node.Kind == tree.Cell && unstarted.In(said):
		m.boxes = append(m.boxes, m.entryOf(node))
	}
}

// entryOf returns the row, object or item that a status belongs to.
func (m *mapper) entryOf(node *tree.Node) handoff.Value {
	c := collector{vocabulary: m.vocabulary}
	if node.Kind == tree.Cell {
		c.rows([]*tree.Node{node.Parent})
	} else if node.Parent.Kind == tree.Object && len(node.Parent.Children) < 32 {
		c.object(node.Parent)
	}
	return append(c.entries, statement(node))[0]
}
