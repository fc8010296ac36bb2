package resume

import (
	"cmp"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
)

// Standing is where a handoff stands for someone who looks for work to pick up.
type Standing string

// The standings, in the order in which they matter to a receiver.
const (
	Open      Standing = "open"
	Blocked   Standing = "blocked"
	Overtaken Standing = "overtaken"
	Closed    Standing = "closed"
	// Faulty is that of a handoff that cannot be read, or has an error.
	Faulty Standing = "invalid"
	// NotChecked is that of a whole project whose handoffs could not be judged, as under a broken configuration.
	NotChecked Standing = "not checked"
)

// Standings returns them all, in that order.
func Standings() []Standing { return []Standing{Open, Blocked, Overtaken, Closed, Faulty, NotChecked} }

// standing is the one place that decides it. Every command and report reads [Entry.Standing].
func (e *Entry) standing() Standing {
	switch {
	case e.standsIn:
		return NotChecked
	case e.fault != "":
		return Faulty
	case e.IsClosed():
		return Closed
	case e.IsOvertaken():
		return Overtaken
	case e.isBlocked:
		return Blocked
	}
	return Open
}

// IsClosed reports whether the handoff calls its work over, whatever faults it has.
func (e *Entry) IsClosed() bool { return e.Stated != Active && e.Stated != Invalid }

// IsOvertaken reports whether the history has overtaken the handoff, whatever else holds of it.
func (e *Entry) IsOvertaken() bool { return e.Currency != nil && e.Currency.State == handoff.Overtaken }

func (e *Entry) group() string {
	if e.Standing == Overtaken {
		return string(Overtaken)
	}
	return string(e.State)
}

func byGroup(a, b Entry) int {
	order := []string{string(Active), string(Overtaken), string(Completed), string(Superseded), string(Cancelled), string(Invalid)}
	return cmp.Compare(slices.Index(order, a.group()), slices.Index(order, b.group()))
}

// LiveFirst puts the live handoffs before the overtaken and the closed ones, and the newest first among each.
// That is an order to read them in, and never a choice among them.
func LiveFirst(a, b Entry) int { return cmp.Or(byGroup(a, b), newestFirst(a, b)) }

// ByStanding is the order of a list: that of [Standings], and the newest first in each.
func ByStanding(a, b Entry) int {
	return cmp.Or(slices.Index(Standings(), a.Standing)-slices.Index(Standings(), b.Standing), newestFirst(a, b))
}

// newestFirst asks the history before the stated time, as many handoffs state none. Names come last: they often hold a date.
func newestFirst(a, b Entry) int {
	return cmp.Or(cmp.Compare(a.commitsSince(), b.commitsSince()), b.Written.Compare(a.Written), cmp.Compare(b.File, a.File))
}

func (e *Entry) commitsSince() int {
	if e.Currency == nil {
		return 0
	}
	return e.Currency.CommitsSince
}
