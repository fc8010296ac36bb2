package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Flags is what a caller sets, such as the command line. It beats every file, and no lock binds it.
type Flags struct {
	Rules       []RuleFlag
	Only        []string
	Options     []OptionFlag
	Preset      Preset
	FailOn      Severity
	Verify      bool
	MaxAgeHours *float64
}

// RuleFlag turns a rule on, off, or to a severity. The zero Severity turns it on at its own.
type RuleFlag struct {
	// Code may also be a pattern such as missing_*, or a tag such as tag:safety. A rule's own code beats both.
	Code     string
	Severity Severity
}

// OptionFlag sets an option of a rule.
type OptionFlag struct{ Code, Name, Value string }

// Preset is a set of defaults. The zero value leaves the choice to the configuration.
type Preset string

// The presets.
const (
	PresetDefault Preset = "default"
	PresetStrict  Preset = "strict"
)

func (f Flags) apply(s *RuleSettings, rule *Rule) {
	if len(f.Only) > 0 && !rule.AlwaysOn {
		s.On, s.Source = f.keeps(rule) != "", "--only"
		if !s.On {
			s.locations = nil
		}
	}
	for _, flag := range f.rulesFor(rule) {
		s.set(flag.Severity, "--rule")
		s.Insisted = s.On
	}
	for _, option := range f.Options {
		if option.Code == rule.Code {
			s.setOption(option.Name, option.Value)
		}
	}
}

// keeps returns the entry of Only that takes a rule, or nothing.
func (f Flags) keeps(rule *Rule) string {
	for _, name := range slices.Backward(f.Only) {
		if ruleName(name).takes(rule) {
			return name
		}
	}
	return ""
}

// rulesFor returns the flags that set a rule, in the order in which they apply.
func (f Flags) rulesFor(rule *Rule) []RuleFlag {
	flags := slices.DeleteFunc(slices.Clone(f.Rules), func(flag RuleFlag) bool { return !ruleName(flag.Code).sets(rule) })
	slices.SortStableFunc(flags, func(a, b RuleFlag) int { return groupsFirst(ruleName(a.Code), ruleName(b.Code)) })
	return flags
}

// AskedAs returns the name under which the flags turn a rule on, or nothing.
func (f Flags) AskedAs(rule *Rule) string {
	name := f.keeps(rule)
	for _, flag := range f.rulesFor(rule) {
		name = flag.Code
		if flag.Severity == Off {
			name = ""
		}
	}
	return name
}

// Validate checks what can be checked before the rules of all projects are known.
func (f Flags) Validate() error {
	switch {
	case f.Preset != "" && f.Preset != PresetDefault && f.Preset != PresetStrict:
		return fmt.Errorf("unknown preset %q; write default or strict", f.Preset)
	case f.FailOn != 0 && (f.FailOn < Note || f.FailOn > Never):
		return errors.New("the severity to fail on must be note, warning, error or never")
	case f.MaxAgeHours != nil && !isAge(*f.MaxAgeHours):
		return errors.New("the maximum age must be a finite number of hours, at least 0")
	}
	for _, flag := range f.Rules {
		if flag.Severity < 0 || flag.Severity > Error {
			return fmt.Errorf("the severity of %s must be off, note, warning or error", flag.Code)
		}
	}
	return nil
}

func isAge(hours float64) bool { return hours >= 0 && !math.IsInf(hours, 0) }

// ValidateNames checks the codes and options against the rules.
func (f Flags) ValidateNames(rules Rules) error {
	for _, option := range f.Options {
		rule := rules.Find(option.Code)
		if rule == nil {
			return rules.errUnknown(option.Code)
		}
		if err := rule.validateOption(option.Name, option.Value); err != nil {
			return err
		}
	}
	for _, name := range f.Only {
		if err := rules.validateName(ruleName(name)); err != nil {
			return err
		}
	}
	for _, flag := range f.Rules {
		name := ruleName(flag.Code)
		if err := cmp.Or(rules.validateName(name), rules.validateSeverity(name, flag.Severity)); err != nil {
			return err
		}
	}
	return nil
}
