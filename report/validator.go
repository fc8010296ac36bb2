package report

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tracker"
)

// The rows of the validator block, in order.
const (
	frontmatterRow = iota
	shaPresentRow
	shaFreshRow
	routingRow
	contentRow
	gitStateRow
	trackerRow
	rowCount
)

var rowLabels = [rowCount]struct{ name, passed string }{
	{"FRONTMATTER", "no fault found in the frontmatter"},
	{"SHA-PRESENT", "no commit id is missing, malformed or unknown"},
	{"SHA-FRESH", "no later work found"},
	{"ROUTING", "no fault found in the route"},
	{"CONTENT", "no fault found in the body"},
	{"GIT-STATE", "no fault found in the working tree or the commits"},
	{"LINEAR-EVIDENCE", "Linear mode is off"},
}

// rowOf gives the content row whatever has no other, a team's own rules included.
func rowOf(finding engine.Finding) int {
	switch {
	case finding.Code == engine.InputError, finding.HasTag(tag.Schema):
		return frontmatterRow
	case finding.HasTag(tag.Commit):
		return shaPresentRow
	case finding.HasTag(tag.Drift):
		return shaFreshRow
	case finding.HasTag(tag.Routing):
		return routingRow
	case finding.HasTag(tag.Tracker):
		return trackerRow
	case finding.HasTag(tag.Repository), finding.HasTag(tag.Unchecked):
		return gitStateRow
	}
	return contentRow
}

// remark is a finding, or an objection of the block's own.
type remark struct {
	row      int
	severity engine.Severity
	text     string
	// unchecked marks one that says what could not be checked.
	unchecked bool
}

// validatorRefuses reports whether the validator format says VALID: NO. It can where the report is OK:
// for Markdown without a route, for tracker evidence that could not be read, and when there is no handoff.
func validatorRefuses(report *engine.Report) bool {
	return slices.ContainsFunc(remarksOf(report), func(r remark) bool { return r.severity == engine.Error })
}

func remarksOf(report *engine.Report) (remarks []remark) {
	if len(report.Files) == 0 {
		return []remark{{row: frontmatterRow, severity: engine.Error, text: "no handoff was found; name the file"}}
	}
	for _, file := range report.Files {
		for _, r := range remarksOn(report, file) {
			if len(report.Files) > 1 {
				r.text = file.File + ": " + r.text
			}
			remarks = append(remarks, r)
		}
	}
	return remarks
}

// asksForTracker reports a handoff whose handbook wants evidence on its issue.
func asksForTracker(file engine.FileResult) bool { return file.Parts != nil && file.Parts.Tracker }

func remarksOn(report *engine.Report, file engine.FileResult) (remarks []remark) {
	if file.Dialect == handoff.DialectFreeform {
		const text = "there is no frontmatter with a route; start the file with one that has next_agent, producer and reason"
		remarks = append(remarks, remark{row: frontmatterRow, severity: engine.Error, text: text})
	}
	trackerUnread := asksForTracker(file) && !tracker.Comments.WasGiven(report)
	for _, finding := range file.Findings {
		r := remarkOf(finding)
		// The block has words of its own for an unread issue, which the dispatcher knows.
		if trackerUnread && r.unchecked && r.row == trackerRow {
			continue
		}
		remarks = append(remarks, r)
	}
	if file.Verified != nil && file.Verified.Unchecked > 0 && !slices.ContainsFunc(remarks, isUnchecked) {
		text := count(file.Verified.Unchecked, "claim") + " could not be checked; the rule unverifiable says why"
		remarks = append(remarks, remark{row: gitStateRow, severity: engine.Warning, text: text, unchecked: true})
	}
	if trackerUnread {
		remarks = append(remarks, remark{row: trackerRow, severity: engine.Error, text: "cannot read the leased issue"})
	}
	return remarks
}

func remarkOf(finding engine.Finding) remark {
	r := remark{
		row: rowOf(finding), severity: finding.Severity, unchecked: finding.HasTag(tag.Unchecked),
		text: fmt.Sprintf("%s (%s, line %d)", finding.Message, finding.Code, finding.Start.Line),
	}
	// A dispatcher acts on YES, so what was not checked must not give one.
	if r.unchecked {
		r.severity = max(r.severity, engine.Warning)
	}
	return r
}

func isUnchecked(r remark) bool { return r.unchecked }

// writeValidator writes one block however many files there are, as the dispatcher reads just one.
func writeValidator(out *bufio.Writer, report *engine.Report, _ Options) error {
	remarks := remarksOf(report)
	slices.SortStableFunc(remarks, func(a, b remark) int { return cmp.Compare(b.severity, a.severity) })
	var rows [rowCount][]remark
	var blockers []string
	warnings := 0
	for _, r := range remarks {
		rows[r.row] = append(rows[r.row], r)
		switch r.severity {
		case engine.Error:
			blockers = append(blockers, r.text)
		case engine.Warning:
			warnings++
		}
	}
	verdict, summary := "YES", "The handoff is valid."
	if len(blockers) > 0 {
		verdict, summary = "NO", fmt.Sprintf("The handoff is not valid, with %s and %s.",
			count(len(blockers), "blocker"), count(warnings, "warning"))
	} else if warnings > 0 {
		verdict, summary = "WARNINGS-ONLY", fmt.Sprintf("The handoff is valid, with %s.", count(warnings, "warning"))
	}

	fmt.Fprintf(out, "VALID: %s\nCHECKS:\n", verdict)
	for row, found := range rows {
		fmt.Fprintf(out, "  %-15s %s\n", rowLabels[row].name+":", rowResult(found, passedDetail(report, row, rows[gitStateRow])))
	}
	fmt.Fprintf(out, "SUMMARY: %s\nBLOCKERS:", summary)
	if len(blockers) == 0 {
		out.WriteString(" none")
	}
	for i, blocker := range blockers {
		fmt.Fprintf(out, "\n  %d. %s", i+1, Plain(blocker))
	}
	return out.WriteByte('\n')
}

func passedDetail(report *engine.Report, row int, gitState []remark) string {
	switch {
	case row == trackerRow && slices.ContainsFunc(report.Files, asksForTracker) && tracker.Comments.WasGiven(report):
		return "no difference found from the tracker's newest event"
	case (row == shaPresentRow || row == shaFreshRow) && slices.ContainsFunc(gitState, isUnchecked):
		return "not everything could be checked against git"
	}
	return rowLabels[row].passed
}

// rowResult takes the row's remarks, the gravest first.
func rowResult(remarks []remark, passed string) string {
	const shown = 3
	if len(remarks) == 0 {
		return "PASS - " + passed
	}
	var details []string
	for _, r := range remarks[:min(len(remarks), shown)] {
		details = append(details, Plain(r.text))
	}
	if len(remarks) > shown {
		details = append(details, fmt.Sprintf("and %d more", len(remarks)-shown))
	}
	state := "PASS"
	switch remarks[0].severity {
	case engine.Error:
		state = "FAIL"
	case engine.Warning:
		state = "WARN"
	}
	return state + " - " + strings.Join(details, " | ")
}

func validatorFormat() *Format {
	return &Format{
		Name:     "validator",
		Write:    buffered(writeValidator),
		Opening:  `VALID: (YES|NO|WARNINGS-ONLY)`,
		Verifies: true,
		Refuses:  validatorRefuses,
	}
}
