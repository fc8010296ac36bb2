package freeform

import (
	"strings"
	"unicode"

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
	for match := range states.All(text) {
		between := text[previous:match.Start]
		if said&done == 0 && (strings.ContainsFunc(between, unicode.IsLetter) || strings.ContainsAny(between, "0123456789")) {
			said |= qualified
		}
		said, previous = said|1<<match.List, match.End
	}
	return said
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
	if titled.someDone() && !m.Finished.Stated() {
		m.Finished = m.Title
	}
	if m.Status == handoff.Blocked && len(m.Blockers) == 0 {
		m.inferBlocker()
	}
}

// titleNamesPart reports a title such as "Phase 2 handoff".
func (m *mapper) titleNamesPart() bool {
	for match := range states.All(m.Title.Text) {
		if state(1)<<match.List == part && startsWithNumber(m.Title.Text[match.End:]) {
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
	match, _ := states.Find(m.StatusText.Text)
	reason := m.StatusText
	if rest := reason.Text[match.End:]; len(rest) < 8 || !isContent(rest) {
		reason = m.sentence(hindered, nil)
	}
	if reason.Stated() {
		m.Blockers = append(m.Blockers, handoff.Blocker{Value: reason})
	}
}

// noteRunning records an entry of a task list whose own status is unfinished.
func (m *mapper) noteRunning(node *tree.Node, outer scope) {
	if !outer.within.has(topic|completed) || len(node.Text) > 24 || node.Key == "" || outer.top && node.Kind != tree.Cell && m.vocabulary.classify(node.Key).has(status) {
		return
	}
	if m.vocabulary.classify(node.Text) != running {
		return
	}
	entry := statement(node)
	if node.Kind == tree.Cell || node.Parent.Kind == tree.Object {
		c := collector{vocabulary: m.vocabulary}
		if node.Kind == tree.Cell {
			c.rows([]*tree.Node{node.Parent})
		} else {
			c.object(node.Parent)
		}
		entry = append(c.entries, entry)[0]
	}
	m.Running = append(m.Running, entry)
}
