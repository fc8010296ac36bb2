package resume

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
)

// WriteText prints the report for a person or an agent to read. The first line says whether it was judged at the current time.
func (r *Report) WriteText(w io.Writer, current bool) error {
	out := bufio.NewWriter(w)
	source := "from --as-of"
	if current {
		source = "the current time"
	}
	fmt.Fprintf(out, "As of %s (%s)\n", r.AsOf, source)
	writeAside(out, r.SetAside)
	for _, verdict := range r.Handoffs {
		verdict.write(out)
	}
	if len(r.Handoffs) > 1 {
		fmt.Fprintf(out, "\nWorst of %d handoffs: %s\n", len(r.Handoffs), r.Classification)
	}
	if meaning := r.Classification.meaning(); meaning != "" {
		fmt.Fprintf(out, "\n%s\n", meaning)
	}
	return out.Flush()
}

func (v *Verdict) write(out io.Writer) {
	title := report.Plain(v.File)
	if v.Dialect != "" {
		title += " (" + string(v.Dialect) + ")"
	}
	if v.Twin != "" {
		title += ", also in " + report.Plain(v.Twin)
	}
	fmt.Fprintf(out, "\n%s\n", title)
	if v.read.Document != nil && v.read.Handoff != nil {
		v.writeBriefing(out)
	}
	fmt.Fprintln(out, "\nChecks:")
	for _, check := range v.Checks.all() {
		writeBeside(out, fmt.Sprintf("  %-10s %-8s ", check.name, check.Result), v.checkLines(check.Check))
	}
	fmt.Fprintf(out, "\nClassification: %s\n", v.Classification)
	if v.AlreadyClaimed != "" {
		fmt.Fprintf(out, "Claimed again: it was already claimed at %s. If that was not you, ask who has the work.\n", report.Plain(v.AlreadyClaimed))
	} else if v.Claimed {
		fmt.Fprintln(out, "Claimed: the work is yours.")
	}
	v.writeRecovery(out)
	fmt.Fprintf(out, "Escalation:\n  %s\n", report.Plain(v.Escalation))
}

func (v *Verdict) checkLines(check *Check) []string {
	var lines []string
	if check.detail != "" {
		lines = append(lines, check.detail)
	}
	if check == &v.Checks.Schema {
		lines = append(lines, keyLines(v.Keys)...)
	}
	gravestFirst := func(a, b engine.Finding) int { return cmp.Compare(b.Severity, a.Severity) }
	var findings, notes []string
	for _, finding := range slices.SortedStableFunc(slices.Values(check.findings), gravestFirst) {
		line := fmt.Sprintf("%s %s, line %d", finding.Severity, finding.Code, finding.Start.Line)
		if !v.toldElsewhere(finding) {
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
	return slices.Concat(lines, cut(findings, mostEntries), cut(notes, mostNotes))
}

// toldElsewhere reports a finding whose message the briefing or a recovery step gives.
func (v *Verdict) toldElsewhere(finding engine.Finding) bool {
	if saysOvertaken(finding) && v.isOvertaken() {
		return true
	}
	printed := v.RecoverySteps[:min(len(v.RecoverySteps), mostRecoverySteps)]
	return slices.ContainsFunc(printed, func(step string) bool {
		return strings.Contains(step, finding.Message) || step == sentence(finding.Message)
	})
}

// keyLines names every required key, in a line for each state.
func keyLines(keys []Key) []string {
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

func (v *Verdict) writeRecovery(out io.Writer) {
	fmt.Fprintln(out, "Recovery steps:")
	listed := min(len(v.RecoverySteps), mostRecoverySteps)
	for i, step := range v.RecoverySteps[:listed] {
		fmt.Fprintf(out, "  %d. %s\n", i+1, report.Plain(step))
	}
	if more := len(v.RecoverySteps) - listed; more > 0 {
		fmt.Fprintf(out, "  and %d more; --json lists them all\n", more)
	}
}

// meaning explains a classification whose name does not.
func (c Classification) meaning() string {
	switch c {
	case Operational:
		return "OPERATIONAL means: do not start yet. Something must be mended or confirmed first."
	case Critical:
		return "CRITICAL means: stop. The handoff is missing, unreadable or unsafe, and a person must step in."
	}
	return ""
}
