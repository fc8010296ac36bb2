package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// Rule is as much of a rule as settings need to know. The fields are those of engine.Rule.
type Rule struct {
	Code       string
	Tags       []string
	URL        string
	Severity   Severity
	StrictOnly bool
	Dialects   []handoff.Dialect
	Except     []Exception
	Options    []Option
	// AlwaysOn marks a code that says a file could not be checked. Nothing can turn it off or down.
	AlwaysOn bool
}

// Exception is a rule's default in one dialect.
type Exception struct {
	Dialect    handoff.Dialect
	Severity   Severity
	StrictOnly bool
}

// Default returns the rule's own severity in a dialect, and whether it is on without the strict preset.
func (r *Rule) Default(dialect handoff.Dialect) (severity Severity, on bool) {
	severity, on = r.Severity, !r.StrictOnly
	for _, exception := range r.Except {
		if exception.Dialect == dialect {
			severity, on = exception.Severity, !exception.StrictOnly
		}
	}
	return cmp.Or(severity, Error), on
}

// Serves reports whether the rule runs in a dialect.
func (r *Rule) Serves(dialect handoff.Dialect) bool {
	return len(r.Dialects) == 0 || slices.Contains(r.Dialects, dialect)
}

// Rules is a set of rules, sorted by code.
type Rules []Rule

// With returns the set with one more rule. It refuses one that could not work as its author meant.
func (rules Rules) With(rule Rule, dialects []string) (Rules, error) {
	if !isCode(rule.Code) {
		return nil, fmt.Errorf("%q cannot be a rule's code; use lower-case letters, digits and underscores, starting with a letter", rule.Code)
	}
	if err := rule.validate(dialects); err != nil {
		return nil, fmt.Errorf("the rule %s %w", rule.Code, err)
	}
	at, taken := rules.Index(rule.Code)
	if taken {
		return nil, fmt.Errorf("the code %s is already in use; give the rule another", rule.Code)
	}
	return slices.Insert(rules, at, rule), nil
}

// validate returns the end of a sentence that starts with the rule.
func (r *Rule) validate(dialects []string) error {
	severities, named := []Severity{r.Severity}, slices.Clone(r.Dialects)
	for _, exception := range r.Except {
		severities, named = append(severities, exception.Severity), append(named, exception.Dialect)
	}
	if slices.Min(severities) < 0 || slices.Max(severities) > Error {
		return errors.New("has a severity that no finding can have; use Note, Warning or Error")
	}
	for _, dialect := range named {
		if !slices.Contains(dialects, string(dialect)) {
			return fmt.Errorf("names the unknown dialect %q; write %s", dialect, prose.List(dialects, "or"))
		}
	}
	for _, tag := range r.Tags {
		if !IsTag(tag) {
			return fmt.Errorf("has the tag %q; use lower-case letters, digits, - and _, starting with a letter", tag)
		}
	}
	if r.URL != "" && !IsURL(r.URL) {
		return fmt.Errorf("has the URL %q; write one that starts with https:// or http://", r.URL)
	}
	return nil
}

// Index returns where a code stands, or would.
func (rules Rules) Index(code string) (at int, found bool) {
	at = sort.Search(len(rules), func(i int) bool { return rules[i].Code >= code })
	return at, at < len(rules) && rules[at].Code == code
}

// Find returns the rule of that code, or nil.
func (rules Rules) Find(code string) *Rule {
	if at, found := rules.Index(code); found {
		return &rules[at]
	}
	return nil
}

// Codes lists the rules' codes.
func (rules Rules) Codes() []string {
	codes := make([]string, len(rules))
	for i := range rules {
		codes[i] = rules[i].Code
	}
	return codes
}

func (rules Rules) errUnknown(code string) error {
	return fmt.Errorf("unknown rule %q%s", code, cmp.Or(prose.Suggest(code, rules.Codes()), "; the command `rules` lists them"))
}
