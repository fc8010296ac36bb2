// Package briefing writes verdicts and lists of handoffs for a person or an agent to read.
package briefing

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/resume"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/report"
)

// Write prints a report. Its last line says whether it was judged at the current time.
func Write(w io.Writer, r *resume.Report, current bool) error {
	out := bufio.NewWriter(w)
	for i, verdict := range r.Handoffs {
		if i > 0 {
			fmt.Fprintln(out)
		}
		WriteVerdict(out, verdict)
	}
	fmt.Fprintln(out)
	writeAside(out, r.Program, r.SetAside)
	if len(r.Handoffs) > 1 {
		fmt.Fprintf(out, "Worst of %d handoffs: %s\n", len(r.Handoffs), r.Classification)
	}
	source := "from --as-of"
	if current {
		source = "the current time"
	}
	fmt.Fprintf(out, "As of %s (%s)\n", r.AsOf, source)
	return out.Flush()
}

// WriteVerdict prints the answer, then what the handoff and the history say, and then the checks.
func WriteVerdict(out io.Writer, v *resume.Verdict) {
	writeBeside(out, "", strings.Split(v.Answer, "\n"))
	fmt.Fprintln(out)
	if v.Briefing != nil {
		writeBriefing(out, v)
		fmt.Fprintln(out)
	}
	// Whoever takes a packet follows a protocol, whose report has every part.
	isPacket, isFolder := v.Dialect == handoff.DialectPacket, v.Standing == ""
	if !isFolder {
		writeChecks(out, v, isPacket)
	}
	fmt.Fprintf(out, "Classification: %s%s\n", v.Classification, meaningOf(v))
	if v.AlreadyClaimed != "" {
		const again = "Claimed again: it was already claimed at %s. If that was not you, ask who has the work.\n"
		fmt.Fprintf(out, again, report.Plain(v.AlreadyClaimed))
	} else if v.Claimed {
		fmt.Fprintln(out, "Claimed: the work is yours.")
	}
	isInAnswer := len(v.RecoverySteps) == 1 && (v.Classification == resume.Clean || strings.Contains(v.Answer, v.RecoverySteps[0][1:]))
	if isPacket || !isInAnswer {
		writeRecovery(out, v)
	}
	if isPacket || !isFolder && (v.Classification == resume.Critical || v.Suspect) {
		fmt.Fprintf(out, "Escalation:\n  %s\n", report.Plain(v.Escalation))
	}
}

// writeChecks gives one line to all the checks that pass, unless each is to be named.
func writeChecks(out io.Writer, v *resume.Verdict, each bool) {
	var passed, remarks []string
	var told []*resume.Check
	for _, check := range v.Checks.All() {
		switch {
		case each || check.Result == resume.Fail:
			told = append(told, check)
			continue
		case check.Result == resume.Pass:
			passed = append(passed, check.Name)
		}
		remarks = append(remarks, findingLines(v, slices.DeleteFunc(slices.Clone(check.Findings), isForWriter))...)
	}
	if len(passed) > 0 {
		fmt.Fprintf(out, "Checks passed: %s.\n", prose.List(passed, "and"))
	}
	if len(remarks) > 0 {
		writeBeside(out, "Also noted: ", remarks)
	}
	if len(told) > 0 {
		fmt.Fprintln(out, "Checks:")
	}
	for _, check := range told {
		writeBeside(out, fmt.Sprintf("  %-10s %-8s ", check.Name, check.Result), checkLines(v, check))
	}
}

func checkLines(v *resume.Verdict, check *resume.Check) []string {
	var lines []string
	if check.Detail != "" {
		lines = append(lines, check.Detail)
	}
	if check == &v.Checks.Schema {
		lines = append(lines, keyLines(v.Keys)...)
	}
	return append(lines, findingLines(v, check.Findings)...)
}

// isForWriter reports a note on how the handoff is written, as opposed to one on the repository.
func isForWriter(finding engine.Finding) bool {
	return finding.Severity == engine.Note && !finding.HasTag(tag.Repository) && !finding.HasTag(tag.Unchecked)
}

func findingLines(v *resume.Verdict, all []engine.Finding) []string {
	gravestFirst := func(a, b engine.Finding) int { return cmp.Compare(b.Severity, a.Severity) }
	var findings, notes []string
	for _, finding := range slices.SortedStableFunc(slices.Values(all), gravestFirst) {
		if finding.HasTag(tag.Advice) {
			continue
		}
		line := fmt.Sprintf("%s %s, line %d", finding.Severity, finding.Code, finding.Start.Line)
		if !v.Explains(finding, mostRecoverySteps) {
			line += ": " + finding.Message
		}
		if finding.Severity == engine.Note {
			notes = append(notes, line)
		} else {
			findings = append(findings, line)
		}
	}
	// Notes hold no one up, so they must not bury what does.
	const mostNotes = 1
	return slices.Concat(cut(findings, mostEntries), cut(notes, mostNotes))
}

// Tie lists a folder's open handoffs for a person, numbered from 1.
func Tie(tie *resume.Tie) string {
	var text strings.Builder
	folder := report.Plain(tie.Folder)
	if folder == "." {
		folder = "this folder"
	}
	fmt.Fprintf(&text, "%d handoffs are open in %s:\n", len(tie.Open), folder)
	for i, verdict := range tie.Open {
		writeEntry(&text, verdict.Listed(), fmt.Sprintf("%3d. ", i+1))
	}
	writeAside(&text, tie.Program, tie.SetAside)
	return text.String()
}

// keyLines names every required key, in a line for each state.
func keyLines(keys []resume.Key) []string {
	names := map[string][]string{}
	for _, key := range keys {
		names[key.State] = append(names[key.State], key.Name)
	}
	var lines []string
	for _, state := range []string{"missing", "empty", "invalid", "ok"} {
		if len(names[state]) > 0 {
			lines = append(lines, fmt.Sprintf("%-7s %s", state, strings.Join(names[state], ", ")))
		}
	}
	return lines
}

const mostRecoverySteps = 10

func writeRecovery(out io.Writer, v *resume.Verdict) {
	fmt.Fprintln(out, "Recovery steps:")
	listed := min(len(v.RecoverySteps), mostRecoverySteps)
	for i, step := range v.RecoverySteps[:listed] {
		fmt.Fprintf(out, "  %d. %s\n", i+1, report.Plain(step))
	}
	if more := len(v.RecoverySteps) - listed; more > 0 {
		fmt.Fprintf(out, "  and %d more; --json lists them all\n", more)
	}
}

// meaningOf explains a classification whose name does not.
func meaningOf(v *resume.Verdict) string {
	switch {
	case v.Standing == "":
		return " (there is nothing to pick up)"
	case v.Classification == resume.Operational:
		return " (something must be confirmed or mended before you start)"
	case v.Classification == resume.Critical:
		return " (the handoff is unreadable or unsafe, and a person must step in)"
	}
	return ""
}
