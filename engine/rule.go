// Package engine loads handoffs and runs rules on them.
//
//	linter, err := engine.NewLinter(rules.All(), engine.Options{})
//	report, err := linter.Check("HANDOFF.md")
//
// Bad options are errors; bad documents are findings.
package engine

import (
	"slices"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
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
	// SecuritySeverity, from 0.1 to 10, marks a safety rule for code scanning.
	SecuritySeverity float64
	Options          []AnyOption

	// Check reports on one readable document. It runs for many documents at once.
	Check func(*Pass)
	// CheckName, if set, says what is wrong with the file's path, or nothing. It runs before Check, and its finding
	// has the tag "name". For a rule in [Options.Watch] it also runs on a file that cannot be read.
	CheckName func(path string) (message string)
}

// Exception is a rule's default in one dialect.
type Exception struct {
	Dialect    handoff.Dialect
	Severity   Severity
	StrictOnly bool
}

// Need is something that a plain check does without.
type Need string

// The needs, named after what provides them.
const (
	NeedsAsOf       Need = "--as-of"
	NeedsMaxAge     Need = "--as-of and --max-age-hours"
	NeedsVerify     Need = "--verify"
	NeedsRepository Need = "--verify in a repository"
	NeedsPrevious   Need = "--previous or --verify"
	NeedsResume     Need = "resume"
)

func needs() []Need {
	return []Need{NeedsAsOf, NeedsMaxAge, NeedsVerify, NeedsRepository, NeedsPrevious, NeedsResume}
}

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

func isEngineCode(code string) bool { return code == InputError || code == RuleError }

// Default returns the rule's own severity in a dialect, and whether it is on without the strict preset.
func (r *Rule) Default(dialect handoff.Dialect) (severity Severity, on bool) {
	severity, on = r.Severity, !r.StrictOnly
	for _, exception := range r.Except {
		if exception.Dialect == dialect {
			severity, on = exception.Severity, !exception.StrictOnly
		}
	}
	if severity == 0 {
		severity = Error
	}
	return severity, on
}

// HasTag reports whether the rule has a tag. The rule may be nil.
func (r *Rule) HasTag(tag string) bool { return r != nil && slices.Contains(r.Tags, tag) }

func (r *Rule) serves(dialect handoff.Dialect) bool {
	return len(r.Dialects) == 0 || slices.Contains(r.Dialects, dialect)
}

func (r *Rule) runsIn(dialect handoff.Dialect) bool { return r.Check != nil && r.serves(dialect) }
