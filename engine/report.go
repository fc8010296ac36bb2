package engine

import (
	"iter"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/search"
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
	// Skipped holds the candidates that a search left out, and the folders that it did not enter.
	Skipped []Candidate
	// Rules holds every rule that the run knew, on or off, sorted by code.
	Rules []*Rule
	// Root is the absolute folder that relative names start at.
	Root string
	// Remarks says what was not checked although the caller may think so: a rule that was asked for
	// by name and could not run, or a file that is named like a handoff and was left out.
	// It also counts the entries of a baseline that match nothing.
	Remarks []string
	// ConfigErrors holds the faults that [Options.KeepGoing] went past. Each project that has one is in
	// Files as its configuration, with an input_error, and none of its handoffs is. A repository in which
	// [Options.ChangedSince] cannot be answered is there as its first handoff, in the same way.
	ConfigErrors []error
}

// FileResult is the result for one file.
type FileResult struct {
	File string
	// Repository is the way from [Report.Root] to the root of the file's git repository, such as "." or "shop/api".
	// It is empty outside one.
	Repository string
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
	// FailedClaims holds the text of each claim that Verified counts as failed.
	FailedClaims []string
	// Currency is nil unless the file was verified, or [Options.Currency] asked for it inside a repository.
	Currency *handoff.Currency
	// Gist is nil unless [Options.Gists] asked for it, and the file could be read.
	Gist *Gist
	// Found is nil for a file that could not be read.
	Found   *Concepts
	Tracker Tracker
	// Reason says why a search took the file. It is empty for one that was named.
	Reason string

	// Excused holds the findings of the rules in [Options.Watch] that a setting or the baseline hides,
	// and those on the name of a file that cannot be read. They count for nothing.
	Excused []Finding

	// content says why the file was left out after all, if it was.
	content search.Finding
	// baselineKeys holds what a baseline records in place of a fingerprint, where a secret is at fault.
	baselineKeys map[string]string
	// unhideable holds the codes of the listed findings that a lock keeps out of a baseline.
	unhideable []string
	// judges reports whether the check would have found a fault of that code. It is nil where no baseline is read or written.
	judges func(code string) bool
}

// Candidate is a file that a search looked at and left out.
type Candidate struct{ File, Reason string }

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
type Concepts struct {
	Objective, Owner, NextStep, Blockers, Criteria, Evidence bool
	// NoBlockers is set where the document has a place for blockers, and lists none there.
	NoBlockers bool
}

func conceptsOf(h *handoff.Handoff) *Concepts {
	return &Concepts{
		Objective: h.Objective.Stated(),
		Owner:     h.Owner.Stated(),
		NextStep:  len(h.NextSteps) > 0,
		Blockers:  h.BlockersNode != nil || len(h.Blockers) > 0,
		Criteria:  len(h.Criteria) > 0,
		Evidence:  len(h.Evidence) > 0,

		NoBlockers: h.BlockersNode != nil && len(h.Blockers) == 0,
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

// Rule returns the rule that owns a code, or nil.
func (r *Report) Rule(code string) *Rule { return registry(r.Rules).find(code) }

func (r *run) report(rules registry, results []FileResult) *Report {
	report := &Report{OK: true, Freshness: NotEvaluated, Rules: rules, Root: r.view.Root(), Files: results[:0]}
	report.ConfigErrors = r.configErrors()
	skipped := r.search.Skipped
	for _, result := range results {
		if content := result.content; content.LeftOut != "" {
			skipped = append(skipped, search.Skipped{Path: result.File, Reason: content.LeftOut, Surprising: content.Surprising})
		} else {
			report.add(result)
		}
	}
	slices.SortFunc(skipped, func(a, b search.Skipped) int { return strings.Compare(a.Path, b.Path) })
	for _, file := range skipped {
		report.Skipped = append(report.Skipped, Candidate{file.Path, file.Reason})
		if file.Surprising {
			report.Remarks = append(report.Remarks, file.Path+" was not checked: "+file.Reason)
		}
	}
	if len(r.asked) > 0 {
		report.Remarks = append(report.Remarks, r.asked.remarks(report.Files)...)
	}
	report.Remarks = append(report.Remarks, r.baselineRemarks()...)
	if r.options.Require && len(report.Files) == 0 {
		report.OK = false
	}
	return report
}

func (r *Report) add(file FileResult) {
	r.Files = append(r.Files, file)
	r.OK = r.OK && file.OK
	r.Freshness = worse(r.Freshness, file.Age.Freshness)
	r.Counts.Errors += file.Counts.Errors
	r.Counts.Warnings += file.Counts.Warnings
	r.Counts.Notes += file.Counts.Notes
	if file.Verified == nil {
		return
	}
	if r.Verified == nil {
		r.Verified = &Tally{}
	}
	r.Verified.Held += file.Verified.Held
	r.Verified.Failed += file.Verified.Failed
	r.Verified.Unchecked += file.Verified.Unchecked
}
