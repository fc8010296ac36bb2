package handoff

import (
	"cmp"
	"sort"

	"github.com/handofflint/handofflint/engine/tree"
)

// Entry is one entry of a log: a file that holds several handoffs, written at different times.
type Entry struct {
	// Value is the entry's title. Its node holds all of the entry.
	Value
	// Written is not valid for an entry that has only a number.
	Written Time
	// Past marks every entry but the newest. Its steps, blockers and status are not in the model.
	Past bool
}

// InPast reports whether a node lies in an entry that a newer one has replaced.
func (h *Handoff) InPast(node *tree.Node) bool {
	for above := node; above != nil && len(h.Entries) > 0; above = above.Parent {
		if entry := h.entryAt(above); entry != nil {
			return entry.Past
		}
	}
	return false
}

func (h *Handoff) entryAt(node *tree.Node) *Entry {
	first := sort.Search(len(h.Entries), func(i int) bool { return h.Entries[i].Node.Range.Start >= node.Range.Start })
	if first < len(h.Entries) && h.Entries[first].Node == node {
		return &h.Entries[first]
	}
	return nil
}

// Passage is a place that may hold the step to start at.
type Passage struct {
	// Title is its heading, which may be empty. Its node is that of the likely step.
	Title         Value
	Line, EndLine int
}

// ListedStep is an entry of the list that the next steps come from.
type ListedStep struct {
	Value
	Done bool
}

// Choice says why a value of a free-form handoff was chosen. It is for people to read: its texts and weights may change.
type Choice struct {
	// Field names the value, as in "first step".
	Field string
	// None is how likely it is that the handoff has no such value.
	None float64
	// Candidates holds the likeliest, and then the second if there was one.
	Candidates []Candidate
}

// Candidate is a text that might have been meant, and what counts most for and against it.
type Candidate struct {
	Value
	Chosen      bool
	Probability float64
	Reasons     []Reason
}

// Reason is one piece of evidence. A weight below zero speaks against the candidate.
type Reason struct {
	Text   string
	Weight float64
}

// StepNumbers returns the number of each of the next steps: its place in its list, counting finished ones.
func (h *Handoff) StepNumbers() []int {
	places := map[*tree.Node]int{}
	for i, listed := range h.StepList {
		places[listed.Node] = i + 1
	}
	numbers := make([]int, len(h.NextSteps))
	for i, step := range h.NextSteps {
		numbers[i] = cmp.Or(places[step.Node], i+1)
	}
	return numbers
}
