package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/label"
	"github.com/handofflint/handofflint/engine/prose"
)

// registry is a set of rules, sorted by code.
type registry []*Rule

// with returns the registry with more rules. It refuses a rule that could not work as its author meant.
func (r registry) with(dialects []string, rules ...*Rule) (registry, error) {
	for _, rule := range rules {
		if rule == nil {
			return nil, errors.New("a rule is nil")
		}
		if !label.IsCode(rule.Code) {
			return nil, fmt.Errorf("%q cannot be a rule's code; use lower-case letters, digits and underscores, starting with a letter", rule.Code)
		}
		if err := rule.validate(dialects); err != nil {
			return nil, fmt.Errorf("the rule %s %w", rule.Code, err)
		}
	}
	joined := slices.Concat(r, rules)
	slices.SortFunc(joined, byCode)
	for i := 1; i < len(joined); i++ {
		if joined[i].Code == joined[i-1].Code {
			return nil, fmt.Errorf("the code %s is already in use; give the rule another", joined[i].Code)
		}
	}
	return joined, nil
}

func byCode(a, b *Rule) int { return strings.Compare(a.Code, b.Code) }

// validate returns the end of a sentence that starts with the rule.
func (r *Rule) validate(dialects []string) error {
	if r.Check == nil && !isEngineCode(r.Code) {
		return errors.New("has no Check function")
	}
	if err := validateDefault(r.Severity, r.Dialects, dialects); err != nil {
		return err
	}
	for _, exception := range r.Except {
		if err := validateDefault(exception.Severity, []handoff.Dialect{exception.Dialect}, dialects); err != nil {
			return err
		}
	}
	if r.Needs != "" && !slices.Contains(needs(), r.Needs) {
		return fmt.Errorf("needs %q, which no run offers; use one of the Needs constants", r.Needs)
	}
	inScale := r.SecuritySeverity >= 0 && r.SecuritySeverity <= 10
	if !inScale {
		return errors.New("has a security severity that is not from 0.1 to 10")
	}
	if slices.Contains(r.Options, nil) {
		return errors.New("has an option that is nil")
	}
	for _, tag := range r.Tags {
		if !label.IsTag(tag) {
			return fmt.Errorf("has the tag %q; use lower-case letters, digits, - and _, starting with a letter", tag)
		}
	}
	if r.URL != "" && !label.IsURL(r.URL) {
		return fmt.Errorf("has the URL %q; write one that starts with https:// or http://", r.URL)
	}
	return nil
}

func validateDefault(severity Severity, named []handoff.Dialect, known []string) error {
	if severity < 0 || severity > Error {
		return errors.New("has a severity that no finding can have; use Note, Warning or Error")
	}
	for _, dialect := range named {
		if !slices.Contains(known, string(dialect)) {
			return fmt.Errorf("names the unknown dialect %q; write %s", dialect, prose.List(known, "or"))
		}
	}
	return nil
}

func (r registry) find(code string) *Rule {
	i, ok := slices.BinarySearchFunc(r, code, func(rule *Rule, code string) int { return strings.Compare(rule.Code, code) })
	if !ok {
		return nil
	}
	return r[i]
}

func (r registry) codes() []string {
	codes := make([]string, len(r))
	for i, rule := range r {
		codes[i] = rule.Code
	}
	return codes
}

func (r registry) errUnknown(code string) error {
	hint := prose.Suggest(code, r.codes())
	if hint == "" {
		hint = "; `handofflint rules` lists them"
	}
	return fmt.Errorf("unknown rule %q%s", code, hint)
}
