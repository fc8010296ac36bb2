package resume

import (
	"fmt"
	"io"
	"slices"

	"github.com/handofflint/handofflint/engine/prose"
)

// writeAside counts the handoffs that were passed over, and says why. It names the newest overtaken ones,
// the closed ones if all are few, and always those that contradict their own "complete", as their work may be open.
func writeAside(out io.Writer, aside []Entry) {
	const mostNamed = 3
	if len(aside) == 0 {
		return
	}
	var disputed, named []string
	for _, entry := range slices.SortedStableFunc(slices.Values(aside), liveFirst) {
		line := entry.shownName() + ": " + entry.whySetAside()
		switch {
		case entry.isDisputed():
			disputed = append(disputed, line)
		case entry.State == Active || len(aside) <= mostNamed:
			named = append(named, line)
		}
	}
	fmt.Fprintf(out, "Set aside: %s; see `handofflint list`.\n", countAside(aside))
	lines := slices.Concat(cut(disputed, mostEntries), cut(named, mostNamed))
	if len(lines) > 0 {
		writeBeside(out, "  ", lines)
	}
}

func countAside(aside []Entry) string {
	open := 0
	for _, entry := range aside {
		if entry.State == Active {
			open++
		}
	}
	var parts []string
	if open > 0 {
		parts = append(parts, fmt.Sprintf("%d overtaken", open))
	}
	if closed := len(aside) - open; closed > 0 {
		parts = append(parts, fmt.Sprintf("%d closed", closed))
	}
	return prose.List(parts, "and")
}

func (e Entry) isDisputed() bool { return e.State == Completed && e.Problem != "" }

func (e Entry) whySetAside() string {
	switch {
	case e.isDisputed():
		return "calls itself complete, but may not be; " + e.Problem
	case e.group() == overtaken:
		return "overtaken; " + e.Currency.Reasons[0]
	}
	return string(e.State)
}
