package config

import (
	"math"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/freeform"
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
	l.Preset = r.Text(root.Get("preset"), "default", "strict")
	l.Verify = r.Text(root.Get("verify"), "true", "false")
	l.Records = r.Text(root.Get("records"))
	l.Locked = r.locks(root.Get("locked"))
	l.Baseline = r.Text(root.Get("baseline"))
	l.FailOn = r.Text(root.Get("fail_on"), "error", "warning", "note", "never")
	l.Include = r.Globs(root.Get("include"))
	l.Exclude = r.Globs(root.Get("exclude"))
	l.Scripts = r.Texts(root.Get("scripts"))
	l.NamesScripts = !unset(root.Get("scripts"))
	l.Rules = r.rules(root.Get("rules"))
	l.Custom = r.List(root.Get("custom"))
	l.MaxAgeHours = r.maxAge(root.Get("max_age_hours"))
	for _, entry := range r.List(root.Get("overrides")) {
		l.Overrides = append(l.Overrides, r.override(entry))
	}
	l.Vocabulary = r.vocabulary(root.Get("vocabulary"))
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

func (r *Reader) maxAge(node *tree.Node) *tree.Node {
	if r.Text(node) == nil {
		return nil
	}
	hours, err := strconv.ParseFloat(node.Text, 64)
	isFinite := err == nil && !math.IsNaN(hours) && !math.IsInf(hours, 0)
	if !isFinite || hours < 0 {
		r.Fail(node.Range, "max_age_hours must be a finite number of at least 0")
	}
	return node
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

func (r *Reader) rules(node *tree.Node) []RuleSetting {
	var settings []RuleSetting
	for _, entry := range r.Members(node) {
		settings = append(settings, r.ruleSetting(entry))
	}
	return settings
}

// ruleSetting reads a bare severity, or a mapping with a severity and options.
func (r *Reader) ruleSetting(entry *tree.Node) RuleSetting {
	if unset(entry) {
		r.Fail(entry.KeyRange, "give %s a severity: off, note, warning or error", entry.Key)
	}
	setting := RuleSetting{Node: entry}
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

func (r *Reader) override(node *tree.Node) Override {
	r.Members(node, "files", "locations", "rules", "dialect")
	override := Override{
		Files:     r.Globs(node.Get("files")),
		Locations: r.Texts(node.Get("locations")),
		Rules:     r.rules(node.Get("rules")),
	}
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
		Node:        node,
		Like:        r.Text(node.Get("like")),
		Implementer: r.Text(node.Get("implementer"), "true", "false"),
		RoutesTo:    r.Texts(node.Get("routes_to")),
		From:        r.Texts(node.Get("from")),
		Statuses:    r.Texts(node.Get("statuses"), handoff.Statuses()...),
		Takes:       r.Texts(node.Get("receives"), handoff.Statuses()...),
		Closes:      r.Texts(node.Get("closes"), handoff.CloseStory, handoff.CloseEpic),
	}
}
