package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

// This file spells a configuration out, for the command that prints it.

// Value is what a file sets under a key, and its position there.
type Value struct{ Key, Value, Source string }

// Values lists what the files set, apart from rules, in the order in which it applies.
func (c *Config) Values() (values []Value) {
	for _, layer := range c.Layers {
		for _, member := range layer.File.Root.Children {
			if member.Key != "rules" && member.Key != "version" && member.Key != "custom" {
				values = append(values, Value{member.Key, inline(member), layer.Position(member.KeyRange)})
			}
		}
	}
	return values
}

// Held lists the policies' values that stay in force for their locked rules, although the project's files differ.
func (c *Config) Held() (held []Value) {
	for _, policy := range c.Policies {
		var codes []string
		for _, entry := range policy.Top().locked {
			codes = append(codes, entry.code.Text)
		}
		source := policy.Top().Name + ", for " + strings.Join(codes, ", ")
		for _, key := range Keys() {
			values := policy.valuesAt(key)
			isHeld := shapesRules(key) || key == "fail_on" || key == "overrides"
			if !isHeld || slices.Equal(values, c.valuesAt(key)) {
				continue
			}
			if len(values) == 0 {
				values = []string{"the default"}
			}
			for _, value := range values {
				held = append(held, Value{key, value, source})
			}
		}
	}
	return held
}

// valuesAt returns what the layers write under a key. A single value replaces those before it.
func (c *Config) valuesAt(key string) (values []string) {
	for _, layer := range c.Layers {
		node := layer.File.Root.Get(key)
		if node == nil {
			continue
		}
		if node.IsText() && key != "exclude" {
			values = nil
		}
		values = append(values, inline(node))
	}
	return values
}

// inline writes a value as YAML on one line.
func inline(node *tree.Node) string {
	parts := make([]string, len(node.Children))
	for i, child := range node.Children {
		parts[i] = inline(child)
		if node.Kind == tree.Object {
			parts[i] = child.Key + ": " + parts[i]
		}
	}
	switch {
	case node.Kind == tree.Object:
		return "{" + strings.Join(parts, ", ") + "}"
	case node.Kind == tree.Array:
		return "[" + strings.Join(parts, ", ") + "]"
	case node.Plain:
		return node.Text
	}
	return fmt.Sprintf("%q", node.Text)
}
