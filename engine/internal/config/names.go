package config

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

// ruleName is what a user writes to choose rules: a code, a pattern such as missing_*, or a tag such as tag:safety.
// A hyphen and an underscore are the same in it.
type ruleName string

const tagPrefix = "tag:"

func underscored(text string) string { return strings.ReplaceAll(text, "-", "_") }

func (n ruleName) isGroup() bool {
	return strings.HasPrefix(string(n), tagPrefix) || strings.ContainsAny(string(n), "*?")
}

func (n ruleName) takes(rule *Rule) bool {
	name := underscored(string(n))
	if !n.isGroup() {
		return name == rule.Code
	}
	if tag, byTag := strings.CutPrefix(name, tagPrefix); byTag {
		return slices.ContainsFunc(rule.Tags, func(own string) bool { return underscored(own) == tag })
	}
	matches, _ := path.Match(name, rule.Code) // a malformed pattern matches nothing, and is reported as such
	return matches
}

// sets reports whether a severity that is given under this name holds for a rule.
// A group passes over the rules that are always on, so that *=off is no error.
func (n ruleName) sets(rule *Rule) bool {
	passedOver := n.isGroup() && rule.AlwaysOn
	return !passedOver && n.takes(rule)
}

// sets is like [ruleName.sets], but a file that says "*": off does not mean to undo its own locks.
func (l *Layer) sets(entry ruleEntry, rule *Rule) bool {
	keepsLock := entry.name().isGroup() && entry.severity() == Off && l.locks(rule.Code)
	return !keepsLock && entry.name().sets(rule)
}

// groupsFirst orders names so that a rule's own code has the last word, wherever it was written.
func groupsFirst(a, b ruleName) int {
	switch {
	case a.isGroup() == b.isGroup():
		return 0
	case a.isGroup():
		return -1
	}
	return 1
}

// validateName refuses a name that takes no rule.
func (rules Rules) validateName(name ruleName) error {
	var tags []string
	for i := range rules {
		if name.takes(&rules[i]) {
			return nil
		}
		tags = append(tags, rules[i].Tags...)
	}
	slices.Sort(tags)
	tag, byTag := strings.CutPrefix(string(name), tagPrefix)
	switch {
	case byTag:
		return fmt.Errorf("no rule has the tag %q; write %s", tag, prose.List(slices.Compact(tags), "or"))
	case name.isGroup():
		return fmt.Errorf("the pattern %q matches no rule; the command `rules` lists them", name)
	case slices.Contains(tags, string(name)):
		return fmt.Errorf("unknown rule %q; for the rules with that tag, write %s%[1]s", name, tagPrefix)
	}
	return rules.errUnknown(string(name))
}

func (rules Rules) validateSeverity(name ruleName, severity Severity) error {
	rule := rules.Find(underscored(string(name)))
	if rule != nil && rule.AlwaysOn && severity != 0 && severity != Error {
		return fmt.Errorf("%s cannot be turned off or down: what could not be checked is never a pass", name)
	}
	return nil
}

// ValidateRules checks what the layers say of rules, once a project's own are known too.
func (c *Config) ValidateRules(rules Rules) error {
	for _, layer := range c.Layers {
		entries := slices.Clone(layer.rules)
		for _, override := range layer.overrides {
			entries = append(entries, override.rules...)
		}
		for _, entry := range entries {
			if err := layer.validateEntry(entry, rules); err != nil {
				return err
			}
		}
		for _, entry := range layer.locked {
			if rules.Find(entry.code.Text) == nil {
				return layer.Errorf(entry.code.Range, "%v", rules.errUnknown(entry.code.Text))
			}
		}
	}
	return nil
}

func (l *Layer) validateEntry(entry ruleEntry, rules Rules) error {
	name := entry.name()
	if err := rules.validateName(name); err != nil {
		return l.Errorf(entry.Node.KeyRange, "%v", err)
	}
	if err := rules.validateSeverity(name, entry.severity()); err != nil {
		return l.Errorf(entry.Severity.Range, "%v", err)
	}
	for _, option := range entry.Options {
		if name.isGroup() {
			return l.Errorf(option.KeyRange, "an option belongs to one rule; set it under that rule's code")
		}
		if err := rules.Find(underscored(string(name))).validateConfigured(option); err != nil {
			return l.Errorf(option.KeyRange, "%v", err)
		}
	}
	return nil
}

// ValidateDialects checks the dialects that overrides name. They are known only when all the layers are read, as any may declare one.
func (c *Config) ValidateDialects(names []string) error {
	for _, layer := range c.Layers {
		r := &Reader{Layer: layer}
		for _, override := range layer.overrides {
			r.Text(override.dialect, names...)
		}
		if r.Err != nil {
			return r.Err
		}
	}
	return nil
}
