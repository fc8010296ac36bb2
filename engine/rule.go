// Package engine loads handoffs and runs rules on them.
//
//	linter, err := engine.NewLinter(rules.All(), engine.Options{})
//	report, err := linter.Check("HANDOFF.md")
//
// Bad options are errors; bad documents are findings.
package engine

import (
	"fmt"
	"slices"
	"strings"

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
	NeedsVerify     Need = "--verify"
	NeedsRepository Need = "--verify in a repository"
	NeedsPrevious   Need = "--previous or --verify"
	NeedsResume     Need = "resume"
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

func (r *Rule) runsIn(dialect handoff.Dialect) bool {
	return r.Check != nil && (len(r.Dialects) == 0 || slices.Contains(r.Dialects, dialect))
}

// registry is a set of rules, sorted by code.
type registry []*Rule

func (r registry) with(rules ...*Rule) (registry, error) {
	for _, rule := range rules {
		switch {
		case rule == nil:
			return nil, fmt.Errorf("a rule is nil")
		case rule.Code == "" || rule.Code[0] < 'a' || strings.ContainsFunc(rule.Code, func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_' }):
			return nil, fmt.Errorf("%q cannot be a rule's code; use lower-case letters, digits and underscores, starting with a letter", rule.Code)
		case rule.Check == nil && !isEngineCode(rule.Code):
			return nil, fmt.Errorf("the rule %s has no Check function", rule.Code)
		}
	}
	joined := slices.Concat(r, rules)
	slices.SortFunc(joined, func(a, b *Rule) int { return strings.Compare(a.Code, b.Code) })
	for i := 1; i < len(joined); i++ {
		if joined[i].Code == joined[i-1].Code {
			return nil, fmt.Errorf("the code %s is already in use; give the rule another", joined[i].Code)
		}
	}
	return joined, nil
}

func (r registry) find(code string) *Rule {
	if i, ok := slices.BinarySearchFunc(r, code, func(rule *Rule, code string) int { return strings.Compare(rule.Code, code) }); ok {
		return r[i]
	}
	return nil
}

func (r registry) codes() []string {
	codes := make([]string, len(r))
	for i, rule := range r {
		codes[i] = rule.Code
	}
	return codes
}
