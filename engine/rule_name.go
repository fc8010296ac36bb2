package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/config"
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
	tag, byTag := strings.CutPrefix(name, tagPrefix)
	if byTag {
		return slices.ContainsFunc(rule.Tags, func(own string) bool { return underscored(own) == tag })
	}
	matches, _ := path.Match(name, rule.Code) // a malformed pattern matches nothing, and is reported as such
	return matches
}

// sets reports whether a severity that is given under this name holds for a rule.
// A group passes over the engine's own codes, so that *=off is no error.
func (n ruleName) sets(rule *Rule) bool {
	passedOver := n.isGroup() && isEngineCode(rule.Code)
	return n.takes(rule) && !passedOver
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

// named returns the rules that a name takes. It is an error if there is none.
func (r registry) named(name ruleName) ([]*Rule, error) {
	taken := slices.DeleteFunc(slices.Clone(r), func(rule *Rule) bool { return !name.takes(rule) })
	if len(taken) > 0 {
		return taken, nil
	}
	tag, byTag := strings.CutPrefix(string(name), tagPrefix)
	switch {
	case byTag:
		return nil, fmt.Errorf("no rule has the tag %q; write %s", tag, prose.List(r.tags(), "or"))
	case name.isGroup():
		return nil, fmt.Errorf("the pattern %q matches no rule; `handofflint rules` lists them", name)
	case slices.Contains(r.tags(), string(name)):
		return nil, fmt.Errorf("unknown rule %q; for the rules with that tag, write %s%[1]s", name, tagPrefix)
	}
	return nil, r.errUnknown(string(name))
}

func (r registry) tags() []string {
	var tags []string
	for _, rule := range r {
		tags = append(tags, rule.Tags...)
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// spellOut rewrites the rule settings of a layer that has just been read, so that each has one rule's exact code.
func (r registry) spellOut(layer *config.Layer) (err error) {
	layer.Rules, err = r.spellOutSettings(layer, layer.Rules)
	if err != nil {
		return err
	}
	for i := range layer.Overrides {
		override := &layer.Overrides[i]
		override.Rules, err = r.spellOutSettings(layer, override.Rules)
		if err != nil {
			return err
		}
	}
	return nil
}

func (r registry) spellOutSettings(layer *config.Layer, settings []config.RuleSetting) ([]config.RuleSetting, error) {
	slices.SortStableFunc(settings, func(a, b config.RuleSetting) int { return groupsFirst(ruleName(a.Node.Key), ruleName(b.Node.Key)) })
	var exact []config.RuleSetting
	for _, setting := range settings {
		name := ruleName(setting.Node.Key)
		rules, err := r.named(name)
		if err != nil {
			return nil, layer.Errorf(setting.Node.KeyRange, "%v", err)
		}
		if name.isGroup() && len(setting.Options) > 0 {
			return nil, layer.Errorf(setting.Options[0].KeyRange, "an option belongs to one rule; set it under that rule's code")
		}
		for _, rule := range rules {
			// A file that says "*": off does not mean to undo its own locks.
			keepsLock := name.isGroup() && turnsOffOwnLock(layer, setting, rule.Code)
			if !name.sets(rule) || keepsLock {
				continue
			}
			node, one := *setting.Node, setting
			node.Key, one.Node = rule.Code, &node
			exact = append(exact, one)
		}
	}
	return exact, nil
}

func turnsOffOwnLock(layer *config.Layer, setting config.RuleSetting, code string) bool {
	turnsOff := setting.Severity != nil && setting.Severity.Text == "off"
	return turnsOff && slices.ContainsFunc(layer.Locked, func(lock config.Lock) bool { return lock.Code.Text == code })
}
