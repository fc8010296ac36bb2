package config

import (
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/internal/version"
	"github.com/handofflint/handofflint/engine/tree"
)

// Keys lists the top-level keys.
func Keys() []string {
	return []string{"version", "extends", "preset", "max_age_hours", "verify", "include", "exclude", "rules", "overrides",
		"vocabulary", "locked", "scripts", "custom", "records", "roles", "providers", "requires", "baseline", "fail_on",
		"dialects", "languages"}
}

// read fills the layer from its file.
func (l *Layer) read() error {
	r, root := &Reader{Layer: l}, l.File.Root
	if version := r.Text(root.Get("version")); version != nil && version.Text != "1" {
		r.Fail(version.Range, "this handofflint reads version 1 of the configuration, not %q; upgrade it, or write version: 1", version.Text)
	}
	r.Members(root, Keys()...)
	r.Text(root.Get("preset"), "default", "strict")
	r.Text(root.Get("verify"), "true", "false")
	r.Text(root.Get("records"))
	l.locked = r.locks(root.Get("locked"))
	r.Text(root.Get("baseline"))
	r.Text(root.Get("fail_on"), "error", "warning", "note", "never")
	l.Include = r.Globs(root.Get("include"))
	l.exclude = r.Globs(root.Get("exclude"))
	l.Scripts = r.Texts(root.Get("scripts"))
	l.rules = r.rules(root.Get("rules"))
	l.Custom = r.List(root.Get("custom"))
	r.maxAge(root.Get("max_age_hours"))
	for _, entry := range r.List(root.Get("overrides")) {
		l.overrides = append(l.overrides, r.override(entry))
	}
	l.Vocabulary = r.vocabulary(root.Get("vocabulary"))
	return r.Err
}

// requires is read before any other key, which may be one that only a later version knows.
func (r *Reader) requires(node *tree.Node) {
	if r.Text(node) == nil {
		return
	}
	written := strings.TrimSpace(strings.TrimPrefix(node.Text, ">="))
	least, ok := version.Parse(written)
	switch {
	case !ok:
		r.Fail(node.Range, "requires takes the least version that can read this file, such as 0.1.0")
	case !version.AtLeast(least):
		r.Fail(node.Range, "this configuration requires handofflint %s or later, and this is %s; upgrade it", written, version.Current())
	}
}

func (r *Reader) maxAge(node *tree.Node) {
	if r.Text(node) == nil {
		return
	}
	if hours, err := strconv.ParseFloat(node.Text, 64); err != nil || !isAge(hours) {
		r.Fail(node.Range, "max_age_hours must be a finite number of at least 0")
	}
}

func (r *Reader) locks(node *tree.Node) []lock {
	var locks []lock
	for _, entry := range r.List(node) {
		code := entry
		var baseline *tree.Node
		if entry.Kind == tree.Object {
			r.Members(entry, "code", "baseline")
			code, baseline = entry.Get("code"), r.Text(entry.Get("baseline"), "true", "false")
			if unset(code) {
				r.Fail(entry.Range, "name the rule to lock, as in {code: missing_owner, baseline: true}")
			}
		}
		if r.Text(code) != nil {
			locks = append(locks, lock{code: code, allowsBaseline: baseline != nil && baseline.Text == "true"})
		}
	}
	return locks
}

func (r *Reader) vocabulary(node *tree.Node) map[string][]string {
	labels := map[string][]string{}
	for _, concept := range r.Members(node, freeform.Concepts()...) {
		for _, label := range r.Texts(concept) {
			labels[concept.Key] = append(labels[concept.Key], label.Text)
		}
	}
	return labels
}

func (r *Reader) rules(node *tree.Node) []ruleEntry {
	var settings []ruleEntry
	for _, entry := range r.Members(node) {
		settings = append(settings, r.ruleEntry(entry))
	}
	slices.SortStableFunc(settings, func(a, b ruleEntry) int { return groupsFirst(a.name(), b.name()) })
	return settings
}

// ruleEntry reads a bare severity, or a mapping with a severity and options.
func (r *Reader) ruleEntry(entry *tree.Node) ruleEntry {
	if unset(entry) {
		r.Fail(entry.KeyRange, "give %s a severity: off, note, warning or error", entry.Key)
	}
	setting := ruleEntry{Node: entry}
	severity := entry
	if entry.Kind == tree.Object {
		severity = entry.Get("severity")
		setting.Options = r.ruleOptions(entry)
	}
	setting.Severity = r.Text(severity, "off", "on", "note", "warning", "warn", "error")
	return setting
}

func (r *Reader) ruleOptions(entry *tree.Node) []*tree.Node {
	var options []*tree.Node
	for _, option := range entry.Children {
		if option.Key == "severity" || unset(option) {
			continue
		}
		r.Texts(option) // only its shape can be checked here, as the rule is not yet known
		options = append(options, option)
	}
	return options
}

func (r *Reader) override(node *tree.Node) override {
	r.Members(node, "files", "locations", "rules", "dialect")
	override := override{
		files:     r.Globs(node.Get("files")),
		locations: r.Texts(node.Get("locations")),
		rules:     r.rules(node.Get("rules")),
		dialect:   r.Text(node.Get("dialect")),
	}
	for _, location := range override.locations {
		if strings.Count(location.Text, "[") != strings.Count(location.Text, "]") {
			r.Fail(location.Range, "%q is not a location; write one like inputs[0].path, or a section's title", location.Text)
		}
	}
	if len(override.files) == 0 {
		r.Fail(node.Range, `an override needs files; write files: ["**"] for all`)
	}
	for _, setting := range override.rules {
		if len(override.locations) > 0 && len(setting.Options) > 0 {
			r.Fail(setting.Options[0].KeyRange, "an option holds for a whole file; move it to an override without locations")
		}
	}
	return override
}
