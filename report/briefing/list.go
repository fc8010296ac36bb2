package briefing

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/handofflint/handofflint/engine/resume"

	"github.com/handofflint/handofflint/report"
)

// WriteList prints entries in groups, the live ones first and the newest first in each.
// Of a long group of overtaken or closed handoffs it prints the newest, and counts the rest.
func WriteList(w io.Writer, entries []resume.Entry) error {
	out := bufio.NewWriter(w)
	if len(entries) == 0 {
		fmt.Fprintln(out, "No handoff was found.")
	}
	groups := map[string][]resume.Entry{}
	var order []string
	for _, entry := range slices.SortedStableFunc(slices.Values(entries), resume.LiveFirst) {
		order = append(order, entry.Group())
		groups[entry.Group()] = append(groups[entry.Group()], entry)
	}
	for i, group := range slices.Compact(order) {
		if i > 0 {
			fmt.Fprintln(out)
		}
		writeGroup(out, group, groups[group])
	}
	return out.Flush()
}

func writeGroup(out io.Writer, group string, entries []resume.Entry) {
	fmt.Fprintf(out, "%s (%d)\n", group, len(entries))
	unlisted := 0
	for i, entry := range entries {
		if group == string(resume.Active) || i < mostEntries || entry.Problem != "" {
			writeEntry(out, entry, "  ")
		} else {
			unlisted++
		}
	}
	if unlisted > 0 {
		fmt.Fprintf(out, "  and %d older; --json lists them all\n", unlisted)
	}
}

// writeEntry prints the entry, with a prefix before its name.
func writeEntry(out io.Writer, e resume.Entry, prefix string) {
	fmt.Fprintln(out, prefix+report.Plain(e.File))
	detail := func(label, text string) {
		if text != "" {
			fmt.Fprintf(out, "%*s  %s: %s\n", len(prefix), "", label, report.Plain(text))
		}
	}
	detail("also in", e.Twin)
	detail("owner", e.Owner)
	detail("updated", e.Updated)
	if e.Standing == resume.Overtaken {
		// Its next step is not one to take.
		detail("overtaken", e.Currency.Reasons[0])
	} else if e.NextStep != "" {
		detail("next", quotedShort(e.NextStep))
	}
	detail("superseded by", e.Successor)
	detail("problem", e.Problem)
}
