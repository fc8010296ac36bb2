package config

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Keys lists the top-level keys.
func Keys() []string {
	return []string{"version", "extends", "preset", "max_age_hours", "verify", "include", "exclude", "rules", "overrides",
		"vocabulary", "locked", "scripts", "custom", "records", "roles", "providers", "requires", "baseline", "fail_on",
		"dialects", "languages"}
}

// Reader takes typed values from a layer's nodes, and keeps the first fault. A nil or null node is a value left out.
type Reader struct {
	Layer *Layer
	Err   error
}

// Fail records a fault, unless there is one already.
func (r *Reader) Fail(at tree.Range, format string, args ...any) {
	if r.Err == nil {
		r.Err = r.Layer.Errorf(at, format, args...)
	}
}

func unset(node *tree.Node) bool { return node == nil || node.Kind == tree.Null }

// Members returns the members of a mapping. If keys are given, it may have no others.
func (r *Reader) Members(node *tree.Node, keys ...string) []*tree.Node {
	if unset(node) {
		return nil
	}
	if node.Kind != tree.Object {
		r.Fail(node.Range, "expected a mapping of keys here")
		return nil
	}
	for _, member := range node.Children {
		if len(keys) > 0 && !slices.Contains(keys, member.Key) {
			r.Fail(member.KeyRange, "unknown key %q%s", member.Key, hint(member.Key, keys))
		}
	}
	return node.Children
}

func hint(word string, known []string) string {
	if suggestion := prose.Suggest(word, known); suggestion != "" {
		return suggestion
	}
	return "; write " + prose.List(known, "or")
}

// Text returns a scalar, or nil. If choices are given, it must be one of them.
func (r *Reader) Text(node *tree.Node, choices ...string) *tree.Node {
	switch {
	case unset(node):
		return nil
	case !node.IsText():
		r.Fail(node.Range, "expected a single value here")
		return nil
	case len(choices) > 0 && !slices.Contains(choices, node.Text):
		r.Fail(node.Range, "unknown value %q%s", node.Text, hint(node.Text, choices))
	}
	return node
}

// List returns the elements of a list; anything else is a list of one.
func (r *Reader) List(node *tree.Node) []*tree.Node {
	switch {
	case unset(node):
		return nil
	case node.Kind == tree.Array:
		return node.Children
	}
	return []*tree.Node{node}
}

// Texts returns the scalars of a list.
func (r *Reader) Texts(node *tree.Node, choices ...string) []*tree.Node {
	var texts []*tree.Node
	for _, element := range r.List(node) {
		if text := r.Text(element, choices...); text != nil {
			texts = append(texts, text)
		}
	}
	return texts
}

func (r *Reader) globs(node *tree.Node) []*tree.Node {
	globs := r.Texts(node)
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob.Text) {
			r.Fail(glob.Range, "%q is not a valid glob; close its brackets and braces", glob.Text)
		}
	}
	return globs
}

// read fills the layer from its file.
func (l *Layer) read() error {
	r, root := &Reader{Layer: l}, l.File.Root
	if version := r.Text(root.Get("version")); version != nil && version.Text != "1" {
		r.Fail(version.Range, "this handofflint reads version 1 of the configuration, not %q; upgrade it, or write version: 1", version.Text)
	}
	r.Members(root, Keys()...)
	l.Preset, l.Verify = r.Text(root.Get("preset"), "default", "strict"), r.Text(root.Get("verify"), "true", "false")
	l.Records, l.Locked = r.Text(root.Get("records")), r.locks(root.Get("locked"))
	l.Baseline, l.FailOn = r.Text(root.Get("baseline")), r.Text(root.Get("fail_on"), "error", "warning", "note", "never")
	l.Include, l.Exclude = r.globs(root.Get("include")), r.globs(root.Get("exclude"))
	l.Scripts, l.NamesScripts = r.Texts(root.Get("scripts")), !unset(root.Get("scripts"))
	l.Rules, l.Custom = r.rules(root.Get("rules")), r.List(root.Get("custom"))
	if l.MaxAgeHours = r.Text(root.Get("max_age_hours")); l.MaxAgeHours != nil {
		if hours, err := strconv.ParseFloat(l.MaxAgeHours.Text, 64); err != nil || hours < 0 || math.IsNaN(hours) || math.IsInf(hours, 0) {
			r.Fail(l.MaxAgeHours.Range, "max_age_hours must be a finite number of at least 0")
		}
	}
	for _, entry := range r.List(root.Get("overrides")) {
		l.Overrides = append(l.Overrides, r.override(entry))
	}
	l.Vocabulary = map[string][]string{}
	for _, concept := range r.Members(root.Get("vocabulary"), freeform.Concepts()...) {
		for _, label := range r.Texts(concept) {
			l.Vocabulary[concept.Key] = append(l.Vocabulary[concept.Key], label.Text)
		}
	}
	for _, role := range r.Members(root.Get("roles")) {
		l.Roles = append(l.Roles, r.role(role))
	}
	for _, provider := range r.Members(root.Get("providers")) {
		if r.Text(provider) != nil {
			l.Providers = append(l.Providers, provider)
		}
	}
	return r.Err
}

func (r *Reader) rules(node *tree.Node) []RuleSetting {
	var settings []RuleSetting
	for _, entry := range r.Members(node) {
		setting, severity := RuleSetting{Node: entry}, entry
		if entry.Kind == tree.Object {
			severity = entry.Get("severity")
			for _, option := range entry.Children {
				if option.Key != "severity" && !unset(option) {
					r.Texts(option)
					setting.Options = append(setting.Options, option)
				}
			}
		} else if unset(entry) {
			r.Fail(entry.KeyRange, "give %s a severity: off, note, warning or error", entry.Key)
		}
		setting.Severity = r.Text(severity, "off", "on", "note", "warning", "warn", "error")
		settings = append(settings, setting)
	}
	return settings
}

func (r *Reader) override(node *tree.Node) Override {
	r.Members(node, "files", "locations", "rules", "dialect")
	override := Override{Files: r.globs(node.Get("files")), Locations: r.Texts(node.Get("locations")), Rules: r.rules(node.Get("rules"))}
	if dialect := r.Text(node.Get("dialect")); dialect != nil {
		override.Dialect = handoff.Dialect(dialect.Text)
	}
	for _, location := range override.Locations {
		if strings.Count(location.Text, "[") != strings.Count(location.Text, "]") {
			r.Fail(location.Range, "%q is not a location; write one like inputs[0].path, or a section's title", location.Text)
		}
	}
	if len(override.Files) == 0 {
		r.Fail(node.Range, `an override needs files; write files: ["**"] for all`)
	}
	for _, setting := range override.Rules {
		if len(override.Locations) > 0 && len(setting.Options) > 0 {
			r.Fail(setting.Options[0].KeyRange, "an option holds for a whole file; move it to an override without locations")
		}
	}
	return override
}

func (r *Reader) role(node *tree.Node) Role {
	r.Members(node, "like", "implementer", "routes_to", "from", "statuses", "closes", "receives")
	if node.Key != strings.ToLower(node.Key) {
		r.Fail(node.KeyRange, "write the role's name in lower case")
	}
	return Role{
		Node: node, Like: r.Text(node.Get("like")), Implementer: r.Text(node.Get("implementer"), "true", "false"),
		RoutesTo: r.Texts(node.Get("routes_to")), From: r.Texts(node.Get("from")),
		Statuses: r.Texts(node.Get("statuses"), handoff.Statuses()...), Takes: r.Texts(node.Get("receives"), handoff.Statuses()...),
		Closes: r.Texts(node.Get("closes"), handoff.CloseStory, handoff.CloseEpic),
	}
}
