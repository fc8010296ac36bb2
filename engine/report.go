package engine

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
)

// Report is the result of a run. The same input always gives the same report.
type Report struct {
	OK bool
	// Freshness is the worst of the files'.
	Freshness Freshness
	Counts    Counts
	// Verified is nil unless some file was verified.
	Verified *Tally
	// Files is sorted by name.
	Files []FileResult
	// Skipped holds the candidates that a search left out.
	Skipped []Candidate
	// Rules holds every rule that the run knew, on or off, sorted by code.
	Rules []*Rule
}

// FileResult is the result for one file.
type FileResult struct {
	File string
	// Dialect is empty for a file that could not be opened.
	Dialect handoff.Dialect
	OK      bool
	Age     Age
	// Findings is sorted by position and code. Counts also covers those past the limit of 1,000.
	Findings []Finding
	Counts   Counts
	// Baselined counts the findings that the baseline hid.
	Baselined int
	Verified  *Tally
	// Found is nil for a file that could not be read.
	Found   *Concepts
	Tracker Tracker
	// Reason says why a search took the file. It is empty for one that was named.
	Reason string

	leftOut string
	// baselineKeys holds what a baseline records in place of a fingerprint, where a secret is at fault.
	baselineKeys map[string]string
}

// Tracker says whether a routed handoff's tracker evidence was asked for, and could be read.
type Tracker uint8

// The states of the tracker evidence.
const (
	TrackerOff    Tracker = iota
	TrackerUnread         // the handbook asks for it, but the run has no comments
	TrackerRead
)

func trackerOf(pass *Pass) Tracker {
	switch route := pass.Handoff.Route; {
	case route == nil || !route.TrackerMode:
		return TrackerOff
	case pass.TrackerComments == nil:
		return TrackerUnread
	}
	return TrackerRead
}

// Counts is a number of findings for each severity.
type Counts struct{ Errors, Warnings, Notes int }

// Total returns the number of findings.
func (c Counts) Total() int { return c.Errors + c.Warnings + c.Notes }

func (c *Counts) add(severity Severity) {
	switch severity {
	case Error:
		c.Errors++
	case Warning:
		c.Warnings++
	default:
		c.Notes++
	}
}

// Concepts says which parts of a handoff a document has. Saying that there are no blockers counts.
type Concepts struct{ Objective, Owner, NextStep, Blockers, Criteria, Evidence bool }

func conceptsOf(h *handoff.Handoff) *Concepts {
	return &Concepts{
		h.Objective.Stated(), h.Owner.Stated(), len(h.NextSteps) > 0,
		h.BlockersNode != nil || len(h.Blockers) > 0, len(h.Criteria) > 0, len(h.Evidence) > 0,
	}
}

// Findings yields the listed findings of all files.
func (r *Report) Findings() iter.Seq[Finding] {
	return func(yield func(Finding) bool) {
		for i := range r.Files {
			for _, finding := range r.Files[i].Findings {
				if !yield(finding) {
					return
				}
			}
		}
	}
}

func (r *run) report(rules registry, results []FileResult) *Report {
	report := &Report{OK: true, Freshness: NotEvaluated, Rules: rules, Skipped: r.skipped, Files: results[:0]}
	taskLists := map[string]bool{}
	for i := range results {
		if results[i].Dialect == handoff.DialectTask && results[i].leftOut == "" {
			taskLists[path.Dir(results[i].File)] = true
		}
	}
	for _, result := range results {
		if result.leftOut != "" && (result.leftOut != doubtfulTask || !taskLists[path.Dir(result.File)]) {
			report.Skipped = append(report.Skipped, Candidate{result.File, result.leftOut})
			continue
		}
		report.Files = append(report.Files, result)
		report.OK, report.Freshness = report.OK && result.OK, worse(report.Freshness, result.Age.Freshness)
		sum, counts := &report.Counts, result.Counts
		*sum = Counts{sum.Errors + counts.Errors, sum.Warnings + counts.Warnings, sum.Notes + counts.Notes}
		if result.Verified != nil {
			report.Verified = result.Verified.plus(report.Verified)
		}
	}
	slices.SortFunc(report.Skipped, func(a, b Candidate) int { return strings.Compare(a.File, b.File) })
	report.OK = report.OK && (len(report.Files) > 0 || !r.linter.options.Require)
	return report
}
