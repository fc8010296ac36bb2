package config

import (
	"cmp"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// A policy is a file that locks rules, with all that it extends. This file says what a lock holds against the files that it binds.

// lock is an entry under locked.
type lock struct {
	code *tree.Node
	// allowsBaseline lets a baseline hide the rule's old findings.
	allowsBaseline bool
}

func (l *Layer) locks(code string) bool {
	return slices.ContainsFunc(l.locked, func(entry lock) bool { return entry.code.Text == code })
}

// Locks reports whether the configuration's own file locks a code.
func (c *Config) Locks(code string) bool { return c.Top() != nil && c.Top().locks(code) }

// IsLocked reports whether its own file or one of its policies does.
func (c *Config) IsLocked(code string) bool {
	return slices.ContainsFunc(c.binding(), func(policy *Config) bool { return policy.Locks(code) })
}

// binding returns the policies that bind whatever lies below the project, itself among them if it locks a rule.
func (c *Config) binding() []*Config {
	if c.Top() == nil || len(c.Top().locked) == 0 {
		return c.Policies
	}
	return append(slices.Clip(c.Policies), c)
}

// beyond returns the layers that are no part of a policy.
func (c *Config) beyond(policy *Config) []*Layer {
	return slices.DeleteFunc(slices.Clone(c.Layers), func(layer *Layer) bool { return slices.Contains(policy.Layers, layer) })
}

// addLocks notes the locks on a rule. Each can forbid a baseline, and each policy's fail_on holds for its own rules.
func (c *Config) addLocks(s *RuleSettings, rule *Rule, flags Flags) {
	s.Locked, s.AllowsBaseline = rule.AlwaysOn, !rule.AlwaysOn
	for _, policy := range c.binding() {
		for _, entry := range policy.Top().locked {
			if entry.code.Text != rule.Code {
				continue
			}
			s.Locked, s.Insisted = true, true
			s.LockSource = cmp.Or(s.LockSource, policy.Top().Position(entry.code.Range))
			s.AllowsBaseline = s.AllowsBaseline && entry.allowsBaseline
			s.FailOn = min(s.FailOn, policy.failOn(flags))
		}
	}
}

// DiffersFrom reports whether a policy's locked rules might see a file differently under the project's settings.
// They must then also run under the policy's own. That one mechanism covers every key that a rule may depend on, a future one too.
func (c *Config) DiffersFrom(policy *Config) bool {
	locksAgain := func(layer *Layer) bool { // perhaps with laxer options
		return slices.ContainsFunc(layer.locked, func(entry lock) bool { return policy.Locks(entry.code.Text) })
	}
	return policy.Root != c.Root || c.reshapes(policy) || slices.ContainsFunc(c.beyond(policy), locksAgain)
}

// YieldsTo reports whether only the policy's run of a locked rule counts. A configuration further down lacks the policy's dialects
// and vocabulary, so its reading would blame sound files. It keeps its say if it has such settings of its own, and wants the rule.
func (c *Config) YieldsTo(policy *Config, rule *Rule, dialect handoff.Dialect, flags Flags) bool {
	hasOwnSay := c.reshapes(policy) && c.unboundSettings(rule, File{Dialect: dialect}, flags).On
	return policy.Root != c.Root && !hasOwnSay
}

// reshapes reports whether the project has settings beyond a policy's for what rules see.
func (c *Config) reshapes(policy *Config) bool {
	return slices.ContainsFunc(c.beyond(policy), func(layer *Layer) bool {
		hasKey := slices.ContainsFunc(layer.File.Root.Children, func(member *tree.Node) bool { return shapesRules(member.Key) })
		return hasKey || slices.ContainsFunc(layer.overrides, func(entry override) bool { return entry.dialect != nil })
	})
}

// shapesRules reports whether a key may change what a rule sees: how a document is read, or what it is compared with.
// It lists the keys that cannot, so that a new key is bound by locks from the start.
func shapesRules(key string) bool {
	return !slices.Contains([]string{
		"version", "requires", "extends", "rules", "overrides", "locked", "scripts", "custom", "include", "records", "baseline", "fail_on",
	}, key)
}
