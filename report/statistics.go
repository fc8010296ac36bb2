package report

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/handofflint/handofflint/engine"
)

func statisticsFormat() *Format {
	return &Format{
		Name:    "statistics",
		Write:   buffered(writeStatistics),
		Opening: `\d+ +\w+ +(error|warning|note)|Errors +Warnings |(PASS|FAIL|REPORTED): `,
	}
}

func writeStatistics(out *bufio.Writer, report *engine.Report, options Options) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	writeCountsByRule(table, report)
	writeCountsByRepository(table, report)
	if err := table.Flush(); err != nil {
		return err
	}
	writeVerdict(out, painter(options.Color), report)
	return nil
}

// writeCountsByRule puts the commonest code first.
func writeCountsByRule(table *tabwriter.Writer, report *engine.Report) {
	severities, listed := map[string][]engine.Severity{}, 0
	for finding := range report.Findings() {
		severities[finding.Code] = append(severities[finding.Code], finding.Severity)
		listed++
	}
	codes := slices.SortedFunc(maps.Keys(severities), func(a, b string) int {
		return cmp.Or(len(severities[b])-len(severities[a]), strings.Compare(a, b))
	})
	for _, code := range codes {
		fmt.Fprintf(table, "%d\t%s\t%s\n", len(severities[code]), code, severityNames(severities[code]))
	}
	if more := report.Counts.Total() - listed; more > 0 {
		fmt.Fprintf(table, "Not counted by rule: %s, past the 1,000 that are listed for a file.\n", count(more, "finding"))
	}
	if listed > 0 {
		fmt.Fprintln(table)
	}
}

// severityNames names each severity once, the gravest first. Projects may grade one rule differently.
func severityNames(severities []engine.Severity) string {
	var names []string
	for severity := engine.Error; severity >= engine.Note; severity-- {
		if slices.Contains(severities, severity) {
			names = append(names, severity.String())
		}
	}
	return strings.Join(names, ", ")
}

// writeCountsByRepository puts the worst repository first.
func writeCountsByRepository(table *tabwriter.Writer, report *engine.Report) {
	names, parts := split(report, repositoryLabel)
	if len(names) < 2 {
		return
	}
	slices.SortStableFunc(names, func(a, b string) int {
		first, second := parts[a].Counts, parts[b].Counts
		return cmp.Or(second.Errors-first.Errors, second.Warnings-first.Warnings, second.Notes-first.Notes)
	})
	fmt.Fprintln(table, "Errors\tWarnings\tNotes\tFiles\tRepository")
	for _, name := range names {
		counts := parts[name].Counts
		fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%s\n", counts.Errors, counts.Warnings, counts.Notes, len(parts[name].Files), Plain(name))
	}
	fmt.Fprintln(table)
}
