// Package engine loads handoffs and runs rules on them.
//
//	linter, err := engine.NewLinter(rules.All(), engine.Options{})
//	report, err := linter.Check("HANDOFF.md")
//
// Bad options are errors; bad documents are findings.
//
// docs/architecture.md says in which order to read its files.
package engine

import (
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
)

// Rule owns one issue code. Built-in, declared, scripted and imported rules are all of this type.
type Rule struct {
	// Code is lower-case letters, digits and underscores.
	Code string
	// Summary says in one line what a good handoff does.
	Summary string
	// Why is the explanation, in Markdown. It feeds explain, SARIF help and the rule reference.
	Why     string
	Example Example
	// URL, if set, is a page that says more. It starts with http:// or https://.
	URL string
	// Tags say what the rule is about. Commands and reports choose rules by those in package tag; any other is a team's own.
	Tags []string

	// Severity is the default; Error if left out.
	Severity Severity
	// StrictOnly keeps the rule off until the strict preset or a setting turns it on.
	StrictOnly bool
	// Dialects limits where the rule runs. Without any, it runs everywhere.
	Dialects []handoff.Dialect
	// Except gives other defaults in some dialects.
	Except []Exception
	// Needs is what a run must offer for the rule to run at all.
	Needs Need
	// Caveat, if set, says why the rule may find less than its author expects. A fixture that misses a finding shows it.
	Caveat string
	// SecuritySeverity, from 0.1 to 10, marks a safety rule for code scanning.
	SecuritySeverity float64
	Options          []AnyOption

	// Check reports on one readable document. It runs for many documents at once.
	Check func(*Pass)
	// CheckName, if set, says what is wrong with the file's path, or nothing. It runs before Check, and its finding
	// has the tag "name". For a rule in [Request.Watch] it also runs on a file that cannot be read.
	CheckName func(path string) (message string)
}

// Exception is a rule's default in one dialect: its Dialect, Severity and StrictOnly.
type Exception = config.Exception

// Severity is how much a finding matters. The zero value means "the default".
type Severity = config.Severity

// The severities, from the least.
const (
	Off     = config.Off
	Note    = config.Note    // something could not be checked, or is good to know
	Warning = config.Warning // a likely fault
	Error   = config.Error   // a provable fault
	// Never is above every finding, so as [Options.FailOn] it fails nothing.
	Never = config.Never
)

// ParseSeverity reads off, note, warning or error. It takes warn for warning.
func ParseSeverity(text string) (Severity, error) { return config.ParseSeverity(text) }

// Need is something that a plain check does without.
type Need string

// The needs, named after what provides them.
const (
	NeedsAsOf       Need = "--as-of"
	NeedsMaxAge     Need = "--as-of and --max-age-hours"
	NeedsVerify     Need = "--verify"
	NeedsRepository Need = "--verify in a repository"
	NeedsPrevious   Need = "--previous or --verify"
	// NeedsResume is met only where a caller offers it; see [Terms.Offers].
	NeedsResume Need = "resume"
)

// Example is a document that a rule reports, and the same document mended.
type Example struct {
	File      string // its name; HANDOFF.md if left out
	Bad, Good string
	GoodFile  string // the good example's name, where the name is what it mends
	Given     Given
}

// Given is the setting in which an example is checked.
type Given struct {
	AsOf        string
	MaxAgeHours float64
	Previous    string // the text of the previous version
	Files       []File // written beside the example
	// Git holds commands, each without the word git, that run in a new repository once the files are written.
	Git []string
	// Options holds settings of the form CODE.NAME=VALUE.
	Options []string
	// TrackerComments holds the bodies of the comments, oldest first.
	TrackerComments []string
	// Dialects holds the dialects that are not built in.
	Dialects []*dialect.Dialect
}

// File is a named text.
type File struct{ Name, Text string }

// The codes that the engine itself reports. Nothing can turn them off.
const (
	InputError = "input_error"
	RuleError  = "rule_error"
)

// Default returns the rule's own severity in a dialect, and whether it is on without the strict preset.
func (r *Rule) Default(dialect handoff.Dialect) (severity Severity, on bool) {
	return r.asSetting().Default(dialect)
}

// HasTag reports whether the rule has a tag. The rule may be nil.
func (r *Rule) HasTag(tag string) bool { return r != nil && slices.Contains(r.Tags, tag) }

// asSetting returns as much of the rule as settings need to know.
func (r *Rule) asSetting() *config.Rule {
	setting := &config.Rule{
		Code: r.Code, Tags: r.Tags, URL: r.URL, Severity: r.Severity, StrictOnly: r.StrictOnly, Dialects: r.Dialects, Except: r.Except,
		AlwaysOn: r.Code == InputError || r.Code == RuleError,
	}
	for _, option := range r.Options {
		setting.Options = append(setting.Options, option.asSetting())
	}
	return setting
}

// validate refuses what [config.Rules.With] does not see.
func (r *Rule) validate() error {
	needs := []Need{"", NeedsAsOf, NeedsMaxAge, NeedsVerify, NeedsRepository, NeedsPrevious, NeedsResume}
	inScale := r.SecuritySeverity >= 0 && r.SecuritySeverity <= 10
	switch {
	case slices.Contains(r.Options, nil):
		return fmt.Errorf("the rule %s has an option that is nil", r.Code)
	case r.Check == nil && !r.asSetting().AlwaysOn:
		return fmt.Errorf("the rule %s has no Check function", r.Code)
	case !slices.Contains(needs, r.Needs):
		return fmt.Errorf("the rule %s needs %q, which no run offers; use one of the Needs constants", r.Code, r.Needs)
	case !inScale:
		return fmt.Errorf("the rule %s has a security severity that is not from 0.1 to 10", r.Code)
	}
	return nil
}
