package resume

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// Step is one of a handoff's next steps.
type Step struct {
	Text string `json:"text"`
	Line int    `json:"line"`
	// Number is its place in its list, counting ticked ones.
	Number int               `json:"number"`
	State  handoff.StepState `json:"state"`
	// Reason gives the evidence for a step that is not open.
	Reason string `json:"reason,omitempty"`
	// DoneIn is the full id of the commit that did it or seems to have, or nil.
	DoneIn *string `json:"done_in"`
	// MetEarly says that its condition held already when it was written, and so may test nothing.
	MetEarly bool `json:"-"`
}

// Start says where to take the work up.
type Start struct {
	Sure bool `json:"sure"`
	// Line is that of the first open step. It is nil unless that is sure.
	Line *int `json:"line"`
	// Passages holds the step's own lines or, where it is not sure, the places that hold the open work.
	Passages []Passage `json:"passages"`
}

// Passage is a range of lines.
type Passage struct {
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	Heading string `json:"heading,omitempty"`
}

func (r reading) steps() []Step {
	steps := []Step{}
	if r.Handoff == nil {
		return steps
	}
	known := r.result.Currency
	for i, number := range r.Handoff.StepNumbers() {
		value := r.Handoff.NextSteps[i]
		step := Step{Text: r.shown(value.Text), Line: r.linesOf(value).Line, Number: number, State: handoff.Open}
		if known != nil {
			step.State, step.Reason, step.MetEarly = known.Steps[i].State, known.Steps[i].Reason, known.Steps[i].MetEarly
		}
		if known != nil && known.DoneIn[i].ID != "" {
			step.DoneIn = &known.DoneIn[i].ID
		}
		steps = append(steps, step)
	}
	return steps
}

// linesOf returns where a value stands. It is short enough to be read at once.
func (r reading) linesOf(value handoff.Value) Passage {
	const longest = 15
	if value.Node == nil {
		return Passage{}
	}
	line := r.File.Position(value.Node.Range.Start).Line
	return Passage{Line: line, EndLine: line + min(strings.Count(strings.TrimSpace(value.Node.Raw()), "\n"), longest-1)}
}

// firstOpen returns the first step that is not done, and does not look so. Without one, it is not stated.
func (r reading) firstOpen() handoff.Value {
	for i, step := range r.Handoff.NextSteps {
		if known := r.result.Currency; known == nil || known.Steps[i].State == handoff.Open {
			return step
		}
	}
	return handoff.Value{}
}

// start is nil where no work is open.
func (r reading) start() *Start {
	h := r.Handoff
	if h == nil || h.Ended() {
		return nil
	}
	if h.Unsure {
		start := &Start{}
		for _, passage := range h.Passages {
			start.Passages = append(start.Passages, Passage{passage.Line, passage.EndLine, r.shown(passage.Title.Text)})
		}
		return start
	}
	step := r.firstOpen()
	if !step.Filled() {
		return nil
	}
	lines := r.linesOf(step)
	return &Start{Sure: true, Line: &lines.Line, Passages: []Passage{lines}}
}

// nextAction returns the text of the step to start at, or which lines to read for it, or nothing.
func (r reading) nextAction() string {
	start := r.start()
	switch {
	case start == nil:
		return ""
	case start.Sure:
		return r.shown(r.firstOpen().Text)
	case r.suspect:
		return Withheld
	}
	return "Read " + start.lines(false) + " of " + r.result.File + " for the open work."
}

// Lines names the passages, as in `lines 4-9 ("Next") and 31-33`.
func (s *Start) Lines() string { return s.lines(true) }

func (s *Start) lines(withHeadings bool) string {
	var names []string
	for _, passage := range s.Passages {
		name := fmt.Sprint(passage.Line)
		if passage.EndLine > passage.Line {
			name += fmt.Sprint("-", passage.EndLine)
		}
		if withHeadings && passage.Heading != "" {
			name += " (" + prose.Quote(passage.Heading) + ")"
		}
		names = append(names, name)
	}
	if len(names) == 1 && s.Passages[0].EndLine == s.Passages[0].Line {
		return "line " + names[0]
	}
	return "lines " + prose.List(names, "and")
}
