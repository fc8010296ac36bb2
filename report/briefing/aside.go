package briefing

import (
	"fmt"
	"io"
	"slices"

	"github.com/handofflint/handofflint/engine/resume"

	"github.com/handofflint/handofflint/engine/prose"
)

// writeAside counts the handoffs that were passed over, and says why. It names the newest overtaken ones,
// the closed ones if all are few, and always those that contradict their own "complete", as their work may be open.
func writeAside(out io.Writer, program string, aside []resume.Entry) {
	const mostNamed = 3
	if len(aside) == 0 {
		return
	}
	var disputed, named []string
	for _, entry := range slices.SortedStableFunc(slices.Values(aside), resume.LiveFirst) {
		line := entry.ShownName() + ": " + whySetAside(entry)
		switch {
		case entry.Dispute != "":
			disputed = append(disputed, line)
		case entry.Stated == resume.Active || len(aside) <= mostNamed:
			named = append(named, line)
		}
	}
	fmt.Fprintf(out, "Set aside: %s; see `%s list`.\n", countAside(aside), program)
	lines := slices.Concat(cut(disputed, mostEntries), cut(named, mostNamed))
	if len(lines) > 0 {
		writeBeside(out, "  ", lines)
	}
}

// countAside puts each handoff in the same group as a list does.
func countAside(aside []resume.Entry) string {
	counts := map[resume.Standing]int{}
	for _, entry := range aside {
		counts[entry.Standing]++
	}
	var parts []string
	for _, group := range resume.Standings() {
		if counts[group] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[group], group))
		}
	}
	return prose.List(parts, "and")
}

func whySetAside(e resume.Entry) string {
	switch {
	case e.Dispute != "":
		return "calls itself complete, but may not be; " + e.Dispute
	case e.State == resume.Invalid && e.Stated == resume.Active:
		return "invalid, and overtaken; " + e.Problem
	case e.State == resume.Invalid:
		return "invalid, and calls itself " + string(e.Stated) + "; " + e.Problem
	case e.Standing == resume.Overtaken:
		return "overtaken; " + e.Currency.Reasons[0]
	case e.InDoubt && !e.IsClosed():
		return "in doubt; " + e.Currency.Reasons[0]
	case !e.IsClosed():
		return "open, but another is about the branch that is checked out"
	}
	return string(e.State)
}
