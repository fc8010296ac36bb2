package report

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// The outcomes of a run.
const (
	passed = "PASS"
	failed = "FAIL"
	// reported is that of a run with errors which it was told not to fail on.
	reported = "REPORTED"
)

const notEnforced = "The errors do not fail this run, as it is set to fail on nothing."

func outcome(report *engine.Report) string {
	switch {
	case !report.OK:
		return failed
	case report.Counts.Errors > 0:
		return reported
	}
	return passed
}

// claimsInWords counts the claims, and names the first failed ones: a rule that is off or silenced leaves them without a finding.
func claimsInWords(report *engine.Report) string {
	const mostNamed = 5
	var names []string
	for i := range report.Files {
		for _, name := range report.Files[i].FailedClaims {
			if len(names) < mostNamed {
				names = append(names, prose.Quote(name))
			}
		}
	}
	tally, named := report.Verified, ""
	if more := tally.Failed - len(names); more > 0 && len(names) > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	if len(names) > 0 {
		named = " (" + prose.List(names, "and") + ")"
	}
	return fmt.Sprintf("Claims: %d held, %d failed%s, %d could not be checked", tally.Held, tally.Failed, named, tally.Unchecked)
}

// summary returns the counts, as in "1 error, 0 warnings, 0 notes in 2 files".
func summary(report *engine.Report) string {
	counts := report.Counts
	text := fmt.Sprintf("%s, %s, %s", count(counts.Errors, "error"), count(counts.Warnings, "warning"), count(counts.Notes, "note"))
	text += " in " + count(len(report.Files), "file")
	if repositories := countRepositories(report); repositories > 1 {
		text += " from " + count(repositories, "repository")
	}
	return text
}

func count(number int, noun string) string { return prose.Count(number, noun) }

// freshnessInWords gives the worst freshness, and the number of files that have it if not all do.
func freshnessInWords(report *engine.Report) string {
	var words string
	switch report.Freshness {
	case handoff.Unavailable:
		words = "without a valid time"
	case handoff.Future:
		words = "dated in the future"
	case handoff.TimestampCompared:
		words = "dated in the past, with no maximum age set"
	case handoff.WithinLimit:
		words = "within the maximum age"
	case handoff.Stale:
		words = string(handoff.Stale)
	default:
		return "freshness not checked"
	}
	alike := 0
	for i := range report.Files {
		if report.Files[i].Age.Freshness == report.Freshness {
			alike++
		}
	}
	if alike == len(report.Files) {
		return words
	}
	return count(alike, "file") + " " + words
}

// concepts says which parts of a handoff were found.
func concepts(has *handoff.Parts) string {
	var found, missing []string
	note := func(name string, present bool) {
		if present {
			found = append(found, name)
		} else {
			missing = append(missing, name)
		}
	}
	note("objective", has.Objective)
	note("owner", has.Owner)
	note("next step", has.NextStep)
	if !has.NoBlockers {
		note("blockers", has.Blockers)
	}
	note("done criteria", has.Criteria)
	note("evidence", has.Evidence)

	var sentences []string
	if len(found) > 0 {
		sentences = append(sentences, "Found: "+strings.Join(found, ", ")+".")
	}
	if len(missing) > 0 {
		sentences = append(sentences, "Not found: "+strings.Join(missing, ", ")+".")
	}
	if has.NoBlockers {
		sentences = append(sentences, "It lists no blockers.")
	}
	return strings.Join(sentences, " ")
}
