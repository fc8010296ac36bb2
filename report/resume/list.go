package resume

import (
	"context"
	"slices"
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

	// written is the stated time, or zero.
	written     time.Time
	suspectName bool
	// stated is the state that the handoff gives itself, and dispute what speaks against its being completed.
	stated  State
	dispute string
	pause   *pause
}

// List returns the handoffs that the paths name or hold, sorted by state and name. The overtaken ones follow the other active ones.
func List(ctx context.Context, rules []*engine.Rule, options engine.Options, paths ...string) ([]Entry, error) {
	options.Currency = true
	entries, _, err := survey(ctx, rules, options, paths, reading.entry)
	entries = mergeTwins(entries, func(e *Entry) *Entry { return e }, func(a, b Entry) bool { return byGroup(a, b) > 0 })
	slices.SortStableFunc(entries, byGroup)
	return entries, err
}

func (r reading) entry() Entry {
	entry := Entry{File: r.result.File, State: r.stated(), Dialect: r.Dialect, Currency: currencyOf(r.result.Currency)}
	if r.Handoff != nil {
		r.copyStatements(&entry)
	}
	entry.stated, entry.dispute = r.stated(), r.disputedClose()
	entry.Problem, entry.pause = entry.dispute, r.pause()
	if len(r.nameFaults) > 0 {
		entry.suspectName = true
		entry.Problem = r.nameFaults[0].Code + ": " + r.nameFaults[0].Message
	}
	firstError := slices.IndexFunc(r.result.Findings, func(f engine.Finding) bool { return f.Severity == engine.Error })
	if firstError >= 0 {
		finding := r.harmless(r.result.Findings[firstError])
		entry.State, entry.Problem = Invalid, finding.Code+": "+finding.Message
	}
	return entry
}

// copyStatements gives an entry what the handoff says of itself, as far as that may be repeated.
func (r reading) copyStatements(entry *Entry) {
	h := r.Handoff
	entry.Owner = r.shown(h.Owner.Text)
	entry.Updated = r.shown(h.Updated.Text)
	entry.written = h.Updated.Earliest
	if r.suspect && h.Updated.Valid && !h.IsFreeform() {
		entry.Updated = h.Updated.Text // a contract's valid time has no room for words
	}
	if entry.State == Active && len(h.NextSteps) > 0 {
		entry.NextStep = r.shown(h.NextSteps[0].Text)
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
