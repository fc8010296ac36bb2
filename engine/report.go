package engine

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/baseline"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/prose"
)

// Report is the result of a run. The same input always gives the same report.
type Report struct {
	OK bool
	// Freshness is the worst of the files'.
	Freshness handoff.Freshness
	Counts    Counts
	// Verified is nil unless some file was verified.
	Verified *handoff.Tally
	// Files is sorted by name.
	Files []FileResult
	// Skipped holds the candidates that a search left out, and the folders that it did not enter.
	Skipped []Skipped
	// Rules holds every rule that the run knew, on or off, sorted by code.
	Rules []*Rule
	// Root is the absolute folder that relative names start at.
	Root string
	// Remarks says what was not checked although the caller may think so: a rule that was asked for
	// by name and could not run, or a file that is named like a handoff and was left out.
	// It also counts the entries of a baseline that match nothing.
	Remarks []string
	// ConfigErrors holds the faults that [Request.KeepGoing] went past. Each project that has one is in
	// Files as its configuration, with an input_error, and none of its handoffs is. A repository in which
	// [Request.ChangedSince] cannot be answered is there as its first handoff, in the same way.
	ConfigErrors []error

	premises []Premise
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
	Age     handoff.Age
	// Findings is sorted by position and code. Counts also covers those past the limit of 1,000.
	Findings []Finding
	Counts   Counts
	// Baselined counts the findings that the baseline hid.
	Baselined int
	Verified  *handoff.Tally
	// FailedClaims holds the text of each claim that Verified counts as failed.
	FailedClaims []string
	// Currency is nil unless the file was verified, or [Terms] asked for it.
	Currency *handoff.Currency
	// Parts is nil for a file that could not be read.
	Parts *handoff.Parts
	// Reason says why a search took the file. It is empty for one that was named.
	Reason string
	// StandsIn marks a file that is here for the handoffs that could not be checked; see [Report.ConfigErrors].
	StandsIn bool

	// Excused holds the findings of the rules in [Request.Watch] that a setting or the baseline hides,
	// and those on the name of a file that cannot be read. They count for nothing.
	Excused []Finding

	absolute string
	// leftOut is set where the file's content shows that it is no handoff after all.
	leftOut find.Content
	// baselineKeys has what a baseline records for each finding.
	baselineKeys []string
	// couldFind reports whether the check would have found a fault of that code.
	couldFind func(code string) bool
}

// Skipped is a file or folder that a search looked at and left out: its Path, and the Reason.
type Skipped = find.Skipped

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
func (r *Report) Rule(code string) *Rule {
	at, found := slices.BinarySearchFunc(r.Rules, code, func(rule *Rule, code string) int { return strings.Compare(rule.Code, code) })
	if !found {
		return nil
	}
	return r.Rules[at]
}

// Baseline returns the content of a baseline, to be stored at path, that hides the report's findings unless they are locked.
// Of one that is already there, it keeps the entries whose file or rule the run did not check. See [Request.NoBaseline].
func (r *Report) Baseline(path string) ([]byte, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	written := baseline.New(absolute)
	// One that cannot be read is an error, as its entries would be lost.
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		written, err = baseline.Read(absolute, path)
		if err != nil {
			return nil, err
		}
	}
	for _, file := range r.Files {
		written.NoteChecked(file.absolute, file.couldFind)
		for i, finding := range file.Findings {
			if !finding.Locked {
				written.Add(file.absolute, finding.Code, file.baselineKeys[i])
			}
		}
	}
	return written.Encode()
}

// describe notes what is known of a readable document, besides its findings.
func (r *FileResult) describe(pass *Pass) {
	r.Age, r.Parts = pass.Age, pass.Handoff.Parts()
	if pass.Verification != nil || pass.check.terms.Currency {
		r.Currency = pass.check.run.currency.Of(pass)
	}
	if pass.Verification == nil {
		return
	}
	r.Verified = pass.Verification.Tally()
	for _, claim := range pass.Verification.Claims {
		if claim.Outcome == handoff.Failed {
			r.FailedClaims = append(r.FailedClaims, strings.Clone(claim.Text))
		}
	}
}

func (r *Report) add(file FileResult) {
	r.Files = append(r.Files, file)
	r.OK = r.OK && file.OK
	r.Freshness = r.Freshness.Worse(file.Age.Freshness)
	r.Counts.Errors += file.Counts.Errors
	r.Counts.Warnings += file.Counts.Warnings
	r.Counts.Notes += file.Counts.Notes
	if file.Verified == nil {
		return
	}
	if r.Verified == nil {
		r.Verified = &handoff.Tally{}
	}
	r.Verified.Held += file.Verified.Held
	r.Verified.Failed += file.Verified.Failed
	r.Verified.Unchecked += file.Verified.Unchecked
}

func (r *run) report(results []FileResult, search *find.Search, projects *find.Projects) *Report {
	report := &Report{
		OK: true, Freshness: handoff.NotEvaluated, Root: r.view.Root(),
		Files:   results[:0], // filtered in place
		Skipped: search.Skipped, ConfigErrors: search.Faults, premises: r.options.Premises,
	}
	rules := projects.Rules()
	for _, rule := range rules {
		at := slices.IndexFunc(projects.Sound, func(p *project.Project) bool { return p.Rules.Find(rule.Code) != nil })
		report.Rules = append(report.Rules, r.ruleIn(projects.Sound[at], &rule))
	}
	for _, result := range results {
		if content := result.leftOut; content.LeftOut != "" {
			report.Skipped = append(report.Skipped, Skipped{Path: result.File, Reason: content.LeftOut, Surprising: content.Surprising})
		} else {
			report.add(result)
		}
	}
	slices.SortFunc(report.Skipped, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
	for _, file := range report.Skipped {
		if file.Surprising {
			report.Remarks = append(report.Remarks, file.Path+" was not checked: "+file.Reason)
		}
	}
	report.Remarks = slices.Concat(report.Remarks, r.idleRemarks(report, rules, projects), r.baselines.Remarks())
	return report
}

// idleRemarks says why a rule that was asked for never ran, so that its silence is not taken for a pass.
// Those that were asked for by one name, and lack the same thing, share a remark.
func (r *run) idleRemarks(report *Report, rules config.Rules, projects *find.Projects) (remarks []string) {
	type cause struct {
		name, need string
		served     bool // a file in one of the rule's dialects was checked
	}
	var causes []cause
	idle, someRan := map[cause][]string{}, map[string]bool{}
	someReadable := func(fits func(FileResult) bool) bool {
		return slices.ContainsFunc(report.Files, func(file FileResult) bool { return file.Parts != nil && fits(file) })
	}
	for i, rule := range report.Rules {
		name := r.askedAs(rule, &rules[i], projects)
		if name == "" || rule.Check == nil || !someReadable(func(FileResult) bool { return true }) {
			continue
		}
		if someReadable(func(file FileResult) bool { return file.couldFind(rule.Code) }) {
			someRan[name] = true
			continue
		}
		why := cause{name, string(rule.Needs), someReadable(func(file FileResult) bool { return rules[i].Serves(file.Dialect) })}
		if !why.served {
			var dialects []string
			for _, dialect := range rule.Dialects {
				dialects = append(dialects, string(dialect))
			}
			why.need = fmt.Sprintf("a file in the dialect %s (see --dialect)", prose.List(dialects, "or"))
		}
		if idle[why] == nil {
			causes = append(causes, why)
		}
		idle[why] = append(idle[why], rule.Code)
	}
	for _, why := range causes {
		// Most groups hold rules for other dialects, which nobody misses while the rest run.
		if why.need == "" || !why.served && someRan[why.name] {
			continue
		}
		remark := fmt.Sprintf("%s did not run: it needs %s", idle[why][0], why.need)
		if len(idle[why]) > 1 {
			remark = fmt.Sprintf("%d rules of %s did not run: they need %s", len(idle[why]), why.name, why.need)
		}
		remarks = append(remarks, remark)
	}
	return remarks
}

// askedAs returns the name by which a flag asks for a rule, or nothing. A lock asks for one that needs the time, which only the caller can give.
func (r *run) askedAs(rule *Rule, setting *config.Rule, projects *find.Projects) string {
	name := r.flags.AskedAs(setting)
	needsTime := rule.Needs == NeedsAsOf || rule.Needs == NeedsMaxAge
	isLocked := func(p *project.Project) bool { return p.IsLocked(rule.Code) }
	if name == "" && len(r.flags.Only) == 0 && needsTime && slices.ContainsFunc(projects.Sound, isLocked) {
		return rule.Code
	}
	return name
}
