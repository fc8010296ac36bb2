package resume

import (
	"cmp"
	"slices"
)

// SortLiveFirst puts the live handoffs before the overtaken and the closed ones, and the newest first among each.
// That is an order to read them in, and never a choice among them.
func SortLiveFirst(verdicts []*Verdict) {
	slices.SortStableFunc(verdicts, func(a, b *Verdict) int { return liveFirst(a.Entry, b.Entry) })
}

// overtaken is the group of the active handoffs that the history has overtaken. No entry has it as its state.
const overtaken State = "overtaken"

func (e Entry) group() State {
	if e.State == Active && e.isOvertaken() {
		return overtaken
	}
	return e.State
}

func byGroup(a, b Entry) int {
	order := []State{Active, overtaken, Completed, Superseded, Cancelled, Invalid}
	return cmp.Compare(slices.Index(order, a.group()), slices.Index(order, b.group()))
}

// liveFirst asks the history before the stated time, as many handoffs state none. Names come last: they often hold a date.
func liveFirst(a, b Entry) int {
	return cmp.Or(
		byGroup(a, b),
		cmp.Compare(a.commitsSince(), b.commitsSince()),
		b.written.Compare(a.written),
		cmp.Compare(b.File, a.File),
	)
}

func (e Entry) commitsSince() int {
	if e.Currency == nil {
		return 0
	}
	return e.Currency.CommitsSince
}
