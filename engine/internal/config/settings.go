package config

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file is the way from a path to its settings. In rising order of rank, a rule is set by its own defaults,
// the preset, each layer and its overrides, and the flags. A lock changes that order; see [Config.ruleSettings].

// File is a file to be checked.
type File struct {
	// Path is absolute. For the settings that hold throughout a project, it is empty.
	Path    string
	Dialect handoff.Dialect
}

// Settings is what is in force for one file.
type Settings struct {
	Strict, Verify bool
	// MaxAgeHours is nil where nothing sets it.
	MaxAgeHours *float64
	// Rules has an entry for each rule, in their order.
	Rules []RuleSettings
}

// RuleSettings is what is in force for one rule.
type RuleSettings struct {
	On       bool
	Severity Severity
	// Chosen says that a setting named the severity, which then also holds for the rule's guesses.
	Chosen bool
	// Source is "default", a flag, or a position in a file.
	Source  string
	Options map[string]string
	// FailOn is the least severity at which a finding fails its file.
	FailOn Severity

	Locked bool
	// LockSource is the position of the first lock. It is empty for a rule that is always locked.
	LockSource     string
	AllowsBaseline bool
	// Insisted says that the rule is locked or named by a flag, so that a check must not pass for want of what it needs.
	Insisted bool

	locations []location
}

// location gives a rule another severity at one place in a file, and below it.
type location struct {
	pattern  string
	severity Severity
}

// For returns the settings for a file. It reads nothing, and changes nothing.
func (c *Config) For(file File, rules Rules, flags Flags) *Settings {
	verify, _ := c.last("verify")
	settings := &Settings{
		Strict: c.isStrict(flags), Verify: flags.Verify || verify == "true", MaxAgeHours: cmp.Or(flags.MaxAgeHours, c.maxAgeHours()),
		Rules: make([]RuleSettings, len(rules)),
	}
	failOn := c.failOn(flags)
	for i := range rules {
		rule, s := &rules[i], &settings.Rules[i]
		*s = c.ruleSettings(rule, file, flags)
		s.FailOn = failOn
		c.addLocks(s, rule, flags)
		flags.apply(s, rule)
	}
	return settings
}

// KindOf tells files apart by the overrides that fit them. Those of one kind and dialect have the same settings.
func (c *Config) KindOf(path string) string {
	var kind []byte
	for _, owner := range append(slices.Clip(c.Policies), c) {
		for _, layer := range owner.Layers {
			for _, override := range layer.overrides {
				kind = strconv.AppendBool(kind, owner.Matches(override.files, path))
			}
		}
	}
	return string(kind)
}

// DialectOf returns the dialect that the last fitting override names, or nothing.
func (c *Config) DialectOf(path string) (forced handoff.Dialect) {
	for _, layer := range c.Layers {
		for _, override := range layer.overrides {
			if override.dialect != nil && c.Matches(override.files, path) {
				forced = handoff.Dialect(override.dialect.Text)
			}
		}
	}
	return forced
}

func (c *Config) isStrict(flags Flags) bool {
	preset, _ := c.last("preset")
	return cmp.Or(flags.Preset, Preset(preset)) == PresetStrict
}

func (c *Config) maxAgeHours() *float64 {
	text, layer := c.last("max_age_hours")
	if layer == nil {
		return nil
	}
	hours, _ := strconv.ParseFloat(text, 64) // checked when it was read
	return &hours
}

func (c *Config) failOn(flags Flags) Severity {
	if flags.FailOn != 0 {
		return flags.FailOn
	}
	threshold := Error
	if c.isStrict(flags) {
		threshold = Warning
	}
	if name, layer := c.last("fail_on"); layer != nil {
		threshold, _ = parseFailOn(name) // checked when it was read
	}
	if flags.Preset == PresetStrict {
		return min(threshold, Warning)
	}
	return threshold
}

// ruleSettings sets a rule as the files say. A locked one starts as the strictest of
// its policies has it, and every other file can only raise it, wherever that stands in extends.
func (c *Config) ruleSettings(rule *Rule, file File, flags Flags) RuleSettings {
	var strictest RuleSettings
	var binding *Config
	for _, policy := range c.Policies {
		// A policy that locks the rule again is bound by the first, like any other file.
		if !policy.Locks(rule.Code) || binding != nil && slices.Contains(policy.Policies, binding) {
			continue
		}
		s := policy.ruleSettings(rule, file, flags)
		if binding == nil || s.On && (!strictest.On || s.Severity > strictest.Severity) {
			strictest, binding = s, policy
		}
	}
	if binding == nil {
		return c.unboundSettings(rule, file, flags)
	}
	for _, layer := range c.beyond(binding) {
		for entry, at := range c.entriesOf(layer, rule, file) {
			strictest.raise(entry, at, layer)
		}
	}
	return strictest
}

// unboundSettings sets a rule as if no policy had a say.
func (c *Config) unboundSettings(rule *Rule, file File, flags Flags) RuleSettings {
	s := RuleSettings{Source: "default"}
	s.Severity, s.On = rule.Default(file.Dialect)
	if !s.On && c.isStrict(flags) {
		s.On, s.Source = true, "the strict preset"
	}
	for _, layer := range c.Layers {
		if !s.On && layer == c.Top() && c.Locks(rule.Code) {
			s.On, s.Source = true, layer.Name
		}
		for entry, at := range c.entriesOf(layer, rule, file) {
			for _, option := range entry.Options {
				s.setOption(option.Key, rule.optionText(option))
			}
			s.take(entry, at, layer)
		}
	}
	return s
}

// entriesOf yields a layer's entries for a rule and a file, each with the locations that it is limited to.
func (c *Config) entriesOf(layer *Layer, rule *Rule, file File) iter.Seq2[ruleEntry, []*tree.Node] {
	return func(yield func(ruleEntry, []*tree.Node) bool) {
		for i, section := range append([]override{{rules: layer.rules}}, layer.overrides...) {
			for _, entry := range section.rules {
				if !layer.sets(entry, rule) || i > 0 && !c.Matches(section.files, file.Path) {
					continue
				}
				if !yield(entry, section.locations) {
					return
				}
			}
		}
	}
}

// take sets the entry's severity at the locations, or else throughout the file.
func (s *RuleSettings) take(entry ruleEntry, locations []*tree.Node, layer *Layer) {
	if entry.Severity == nil {
		return
	}
	for _, at := range locations {
		s.locations = append(s.locations, location{at.Text, entry.severity()})
	}
	if len(locations) == 0 {
		s.set(entry.severity(), layer.Position(entry.Node.KeyRange))
	}
}

// raise is like take, but lowers nothing.
func (s *RuleSettings) raise(entry ruleEntry, locations []*tree.Node, layer *Layer) {
	if entry.Severity == nil || entry.severity() < s.Severity {
		return
	}
	graver := slices.DeleteFunc(slices.Clone(s.locations), func(at location) bool { return at.severity <= entry.severity() })
	s.take(entry, locations, layer)
	s.locations = append(s.locations, graver...)
}

// set turns the rule off, or on. The zero severity leaves it at its own.
func (s *RuleSettings) set(severity Severity, source string) {
	s.On, s.Source, s.locations = severity != Off, source, nil
	if severity > Off {
		s.Severity, s.Chosen = severity, true
	}
}

func (s *RuleSettings) setOption(name, value string) {
	if s.Options == nil {
		s.Options = map[string]string{}
	}
	s.Options[name] = value
}

// IsUniform reports whether the settings are the same throughout the file.
func (s *RuleSettings) IsUniform() bool { return len(s.locations) == 0 }

// SeverityAt returns the severity of a finding that the rule gave its own at a node. It may be Off.
func (s *RuleSettings) SeverityAt(node *tree.Node, own Severity) Severity {
	severity := own
	if !s.On {
		severity = Off
	}
	for _, at := range s.locations {
		if locationTakes(at.pattern, node.Location()) {
			severity = cmp.Or(at.severity, own)
		}
	}
	return severity
}

// locationTakes matches a location, or one below it. "[*]" stands for any index.
func locationTakes(pattern, location string) bool {
	literal, morePattern, wild := strings.Cut(pattern, "[*]")
	rest, ok := strings.CutPrefix(location, literal)
	if !ok {
		return false
	}
	if !wild {
		return rest == "" || rest[0] == '.' || rest[0] == '['
	}
	_, afterIndex, closed := strings.Cut(rest, "]")
	return closed && rest[0] == '[' && locationTakes(morePattern, afterIndex)
}
