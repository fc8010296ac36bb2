package resume

import (
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

// State is where a handoff stands, in any dialect.
type State string

// The states. A handoff is invalid when it cannot be read, or has an error.
const (
	Active     State = "active"
	Completed  State = "completed"
	Superseded State = "superseded"
	Cancelled  State = "cancelled"
	Invalid    State = "invalid"
)

// Entry is one handoff in a list. What the handoff does not state is empty.
type Entry struct {
	File     string          `json:"file"`
	State    State           `json:"state"`
	Dialect  handoff.Dialect `json:"dialect"`
	Owner    string          `json:"owner"`
	Updated  string          `json:"updated"`
	NextStep string          `json:"next_step"`
	// Successor is the record that supersedes this one.
	Successor string `json:"superseded_by,omitempty"`
	// Twin is a second file that says the same in another syntax. It is not listed by itself.
	Twin string `json:"twin,omitempty"`
	// Currency is nil in a list, for a handoff that is unreadable or lies in no repository.
	Currency *Currency `json:"currency,omitempty"`
	// Problem is the first error of an invalid handoff, or else what makes its name suspect, or what speaks against its being closed.
	Problem string `json:"problem,omitempty"`

	Standing Standing `json:"standing,omitempty"`
	// Stated is the state that the handoff gives itself, and Dispute what speaks against its being completed.
	Stated    State          `json:"-"`
	Dispute   string         `json:"-"`
	Status    handoff.Status `json:"-"`
	Objective string         `json:"-"`
	// Written is the stated time, or zero. Of one that is not exact, it is the middle of what that could mean.
	Written time.Time `json:"-"`
	Title   string    `json:"-"`
	// Unsure says that NextStep is no step, but says which lines to read.
	Unsure bool `json:"-"`
	// InDoubt says that the work may have moved on, or that this could not be looked into.
	InDoubt bool `json:"-"`
	// Blocker is the first thing that a blocked handoff waits for.
	Blocker string `json:"-"`
	// Suspect says that nothing may be quoted from the handoff or its twin, whose real name is TwinFile.
	Suspect  bool   `json:"-"`
	TwinFile string `json:"-"`

	standsIn               bool
	suspectName, isBlocked bool
	pause                  *pause
	// errors holds the findings of that severity, and fault the first of them that makes the handoff invalid, or nothing.
	errors []engine.Finding
	fault  string
	// demandsTime says that the dialect wants a time, and that the handoff's is faulty.
	demandsTime bool
}

func newEntry(r reading) *Entry {
	entry := &Entry{
		File: r.result.File, State: r.stated(), Stated: r.stated(), Dialect: r.Dialect, Currency: currencyOf(r.result.Currency),
		Dispute: r.disputedClose(), Problem: r.disputedClose(), pause: r.pause(), isBlocked: len(r.tagged(tag.Blocked)) > 0,
		Suspect: r.suspect, standsIn: r.result.StandsIn,
	}
	if r.Handoff != nil {
		r.copyStatements(entry)
	}
	if len(r.nameFaults) > 0 {
		entry.suspectName = true
		entry.Problem = r.nameFaults[0].Code + ": " + r.nameFaults[0].Message
	}
	for _, finding := range r.result.Findings {
		if finding.Severity == engine.Error {
			entry.errors = append(entry.errors, r.harmless(finding))
		}
	}
	return entry
}

// settle gives the entry its standing. Only an error that a plain check finds too makes it invalid:
// one that needs a clock, git or a receiver says that the work must wait, and not that the handoff is faulty.
func (e *Entry) settle(report *engine.Report) {
	for _, finding := range e.errors {
		rule := report.Rule(finding.Code)
		isPlain := rule == nil || rule.Needs == "" && (!rule.HasTag(tag.Freshness) || e.demandsTime)
		if isPlain {
			e.fault = finding.Code + ": " + finding.Message
			e.State, e.Problem = Invalid, e.fault
			break
		}
	}
	e.Standing, e.errors = e.standing(), nil
}

// ShownName returns the file's name, unless that is itself suspected of giving orders.
func (e *Entry) ShownName() string {
	if e.suspectName {
		return "(name withheld: suspected injection)"
	}
	return e.File
}

// copyStatements gives an entry what the handoff says of itself, as far as that may be repeated.
func (r reading) copyStatements(entry *Entry) {
	h := r.Handoff
	entry.Owner = r.shown(h.Owner.Text)
	entry.Updated = r.shown(h.Updated.Text)
	entry.Title = r.shown(h.Title.Text)
	entry.Written = h.Updated.Earliest.Add(h.Updated.Latest.Sub(h.Updated.Earliest) / 2)
	entry.Status, entry.Objective = handoff.Status(strings.Clone(string(h.Status))), r.shown(h.Objective.Text)
	isFaultyTime := func(field handoff.Field) bool { return field.Shape.Type == handoff.TimeType && !field.Fits }
	entry.demandsTime = slices.ContainsFunc(h.Fields, isFaultyTime)
	if r.suspect && h.Updated.Valid && !h.IsFreeform() {
		entry.Updated = h.Updated.Text // a contract's valid time has no room for words
	}
	entry.NextStep, entry.Unsure = r.nextAction(), h.Unsure
	entry.InDoubt = r.history().Doubt != handoff.NoDoubt
	if entry.isBlocked {
		entry.Blocker, _ = r.blocker()
	}
	if entry.State == Superseded && h.Record != nil {
		entry.Successor = r.shown(h.Record.Successor)
	}
}

// disputedClose returns the finding that contradicts a handoff which calls itself complete, or nothing.
func (r reading) disputedClose() string {
	if r.stated() != Completed {
		return ""
	}
	for _, finding := range r.result.Findings {
		if finding.HasTag(tag.Status) && !finding.HasTag(tag.Hold) && finding.Severity > engine.Note {
			return finding.Code + ": " + r.harmless(finding).Message
		}
	}
	return ""
}

// stated returns the state that the handoff gives itself.
func (r reading) stated() State {
	h := r.Handoff
	switch {
	case h == nil:
		return Invalid
	case h.Status == handoff.Superseded:
		return Superseded
	case h.Status == handoff.Cancelled:
		return Cancelled
	case h.Ended():
		return Completed
	}
	return Active
}
