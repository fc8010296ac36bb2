package engine

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/tree"
)

// Settings is what is in force for a file or folder.
type Settings struct {
	// Root is the absolute folder of the configuration, or the working folder where there is none.
	Root string
	// Files lists the configuration files, the most basic first.
	Files []string
	// Values lists what the files set, apart from rules, in the order in which it applies.
	Values []Setting
	Rules  []RuleState
	// Records is the absolute folder of the project's records, or empty.
	Records string
	// Scripts lists the absolute folders that rule scripts are read from; the project's own come last.
	Scripts []string
}

// Setting is a value of the configuration, and its position there.
type Setting struct{ Key, Value, Source string }

// RuleState is how one rule is set.
type RuleState struct {
	Rule *Rule
	// Severities has an entry for each dialect that the rule serves, Off where it is off.
	Severities map[handoff.Dialect]Severity
	// Source says where that came from: "default", a flag, or a position in a file.
	Source string
	Locked bool
	// Custom marks a rule that the configuration declares or a script defines.
	Custom bool
	// Options holds the options that are set.
	Options map[string]string
}

// Settings returns what is in force for a file, which need not exist, or for a folder.
func (l *Linter) Settings(path string) (*Settings, error) {
	t := target{absolute: l.absolute(path)}
	folder, isFolder := filepath.Dir(t.absolute), false
	if info, err := os.Stat(t.absolute); err == nil && info.IsDir() {
		folder, isFolder = t.absolute, true
	}
	p, err := l.profileFor(folder)
	if err == nil {
		err = l.options.validateCodes(p.rules)
	}
	if err != nil {
		return nil, err
	}
	var overrides string
	if t.profile = p; !isFolder {
		overrides, _ = l.overridesFor(&t)
	}
	settings := &Settings{Root: p.root, Scripts: scriptFolders(p.root, p.layers)}
	for _, layer := range p.layers {
		settings.Files, settings.Values = append(settings.Files, layer.Name), append(settings.Values, valuesOf(layer)...)
		if layer.Records != nil {
			settings.Records = layer.Resolve(layer.Records.Text)
		}
	}
	for i, rule := range p.rules {
		state := RuleState{Rule: rule, Severities: map[handoff.Dialect]Severity{}, Locked: p.isLocked(rule.Code), Custom: l.rules.find(rule.Code) == nil}
		for _, dialect := range handoff.Dialects() {
			if len(rule.Dialects) > 0 && !slices.Contains(rule.Dialects, dialect) {
				continue
			}
			s := l.planFor(p, planKey{dialect: dialect, overrides: overrides}).steps[i]
			if state.Severities[dialect] = Off; s.on {
				state.Severities[dialect] = s.severity
			}
			if state.Options = maps.Clone(s.options); state.Source == "" || s.source != "default" {
				state.Source = s.source
			}
		}
		settings.Rules = append(settings.Rules, state)
	}
	return settings, nil
}

// scriptFolders lists each layer's folders once. A default folder need not exist.
func scriptFolders(root string, layers []*config.Layer) []string {
	if len(layers) == 0 {
		return []string{filepath.Join(root, filepath.FromSlash(config.DefaultScripts))}
	}
	var folders []string
	add := func(folder string) {
		folders = append(slices.DeleteFunc(folders, func(other string) bool { return other == folder }), folder)
	}
	for _, layer := range layers {
		for _, folder := range layer.Scripts {
			add(layer.Resolve(folder.Text))
		}
		if !layer.NamesScripts {
			add(layer.Resolve(config.DefaultScripts))
		}
	}
	return folders
}

func valuesOf(layer *config.Layer) []Setting {
	var values []Setting
	for _, member := range layer.File.Root.Children {
		if member.Key != "rules" && member.Key != "version" && member.Key != "custom" {
			values = append(values, Setting{member.Key, inline(member), layer.Position(member.KeyRange)})
		}
	}
	return values
}

// inline writes a value as YAML on one line.
func inline(node *tree.Node) string {
	parts := make([]string, len(node.Children))
	for i, child := range node.Children {
		if parts[i] = inline(child); node.Kind == tree.Object {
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
