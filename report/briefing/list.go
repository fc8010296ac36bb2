package briefing

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/handofflint/handofflint/engine/resume"

	"github.com/handofflint/handofflint/report"
)

// WriteList prints entries in a group for each standing, the newest first in each.
// Of a long group of overtaken or closed handoffs it prints the newest, and counts the rest.
func WriteList(w io.Writer, entries []resume.Entry) error {
	out := bufio.NewWriter(w)
	if len(entries) == 0 {
		fmt.Fprintln(out, "No handoff was found.")
	}
	groups := map[resume.Standing][]resume.Entry{}
	for _, entry := range slices.SortedFunc(slices.Values(entries), resume.ByStanding) {
		groups[entry.Standing] = append(groups[entry.Standing], entry)
	}
	gap := ""
	for _, standing := range resume.Standings() {
		if group := groups[standing]; len(group) > 0 {
			fmt.Fprintf(out, "%s%s (%d)\n", gap, standing, len(group))
			writeGroup(out, group)
			gap = "\n"
		}
	}
	return out.Flush()
}

func writeGroup(out io.Writer, entries []resume.Entry) {
	unlisted := 0
	for i, entry := range entries {
		isPast := entry.Standing == resume.Overtaken || entry.Standing == resume.Closed
		if isPast && i >= mostEntries && entry.Problem == "" {
			unlisted++
		} else {
			writeEntry(out, entry, "  ")
		}
	}
	if unlisted > 0 {
		fmt.Fprintf(out, "  and %d older; --json lists them all\n", unlisted)
	}
}

// writeEntry prints the entry, with a prefix before its name.
func writeEntry(out io.Writer, e resume.Entry, prefix string) {
	fmt.Fprintln(out, prefix+report.Plain(e.File))
	line := func(label, text string) {
		if text != "" {
			fmt.Fprintf(out, "%*s  %s: %s\n", len(prefix), "", label, report.Plain(text))
		}
	}
	line("also in", e.Twin)
	line("owner", e.Owner)
	line("updated", e.Updated)
	for _, detail := range report.Details(e) {
		if detail.Quotes {
			detail.Text = quotedShort(detail.Text)
		}
		line(detail.Label, detail.Text)
	}
}
