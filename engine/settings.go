package engine

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/tree"
)

// Settings is what is in force for a file or folder.
type Settings struct {
	// Root is the absolute folder of the configuration, or that of the workspace where there is none.
	Root string
	// Files lists the configuration files, the most basic first.
	Files []string
	// Values lists what the files set, apart from rules, in the order in which it applies.
	Values []Setting
	// Held lists the policies' values that stay in force for their locked rules, although the project's files differ.
	Held  []Setting
	Rules []RuleState
	// Records is the absolute folder of the project's records, or empty.
	Records string
	// Scripts lists the absolute folders that rule scripts are read from; the project's own come last.
	Scripts []string
	// Dialects lists the dialects that can be read, the built-in ones first.
	Dialects []handoff.Dialect
	// Templates holds the text of each declared dialect's template, or nothing for one that has none.
	Templates map[handoff.Dialect]string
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
	// LockSource is the position of the lock. It is empty for the rules that are always locked.
	LockSource string
	// AllowsBaseline says that a baseline can hide the rule's findings.
	AllowsBaseline bool
	// Custom marks a rule that the configuration declares or a script defines.
	Custom bool
	// Options holds the options that are set.
	Options map[string]string
}

// Settings returns what is in force for a file, which need not exist, or for a folder.
func (l *Linter) Settings(path string) (*Settings, error) {
	r := l.newRun(context.Background())
	absolute := r.view.Abs(path)
	folder := absolute
	if !r.view.IsFolder(absolute) {
		folder = filepath.Dir(absolute)
	}
	p, err := r.profileFor(folder)
	if err != nil {
		return nil, err
	}
	if err := l.options.validateCodes(p.rules); err != nil {
		return nil, err
	}
	var overrides overrideMarks
	if folder != absolute {
		overrides = r.overridesFor(&search.File{Absolute: absolute, Project: p.Project})
	}
	settings := &Settings{Root: p.Root, Scripts: p.ScriptFolders(), Templates: templatesOf(p.Project)}
	for _, d := range l.dialectsOf(p.Project) {
		settings.Dialects = append(settings.Dialects, d.Name)
	}
	for _, layer := range p.Layers {
		settings.Files = append(settings.Files, layer.Name)
		settings.Values = append(settings.Values, valuesOf(layer)...)
		if layer.Records != nil {
			settings.Records = recordsOf(p, layer)
		}
	}
	for _, locking := range p.policies {
		settings.Held = append(settings.Held, heldBy(locking, p)...)
	}
	for i := range p.rules {
		settings.Rules = append(settings.Rules, l.stateOf(p, i, overrides))
	}
	return settings, nil
}

// recordsOf keeps records in the project, where the file that names their folder lies in the cache.
func recordsOf(p *profile, layer *config.Layer) string {
	if layer.IsPinned() {
		return p.Resolve(layer.Records.Text)
	}
	return layer.Resolve(layer.Records.Text)
}

// heldBy lists the keys on which a project differs from a policy, each with the policy's value.
func heldBy(locking policy, p *profile) (held []Setting) {
	var codes []string
	for _, entry := range locking.Locks() {
		codes = append(codes, entry.Code.Text)
	}
	source := locking.Top().Name + ", for " + strings.Join(codes, ", ")
	for _, key := range config.Keys() {
		if !config.ShapesRules(key) && key != "fail_on" && key != "overrides" {
			continue
		}
		policys := valuesAt(locking.Layers, key)
		if slices.Equal(policys, valuesAt(p.Layers, key)) {
			continue
		}
		if len(policys) == 0 {
			policys = []string{"the default"}
		}
		for _, value := range policys {
			held = append(held, Setting{key, value, source})
		}
	}
	return held
}

// valuesAt returns what the layers write under a key. A single value replaces those before it.
func valuesAt(layers []*config.Layer, key string) (values []string) {
	for _, layer := range layers {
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

// stateOf says how the profile's rule at an index is set.
func (l *Linter) stateOf(p *profile, index int, overrides overrideMarks) RuleState {
	rule := p.rules[index]
	state := RuleState{
		Rule: rule, Severities: map[handoff.Dialect]Severity{},
		Locked: p.isLocked(rule.Code), LockSource: p.locks[rule.Code].source, AllowsBaseline: p.allowsBaseline(rule.Code),
		Custom: l.rules.find(rule.Code) == nil,
	}
	// A team tests its template and its schema through fixtures of the built-in rules.
	if !state.Custom && len(p.DialectsInForce()) > 0 {
		forFixtures := *rule
		forFixtures.Example.Given.Dialects = l.fixtureDialects(p.Project, rule)
		state.Rule = &forFixtures
	}
	for _, d := range l.dialectsOf(p.Project) {
		if !rule.serves(d.Name) {
			continue
		}
		s := l.planFor(p, planKey{dialect: d.Name, overrides: overrides}).steps[index]
		state.Severities[d.Name] = Off
		if s.on {
			state.Severities[d.Name] = s.severity
		}
		state.Options = maps.Clone(s.options)
		if state.Source == "" || s.source != "default" {
			state.Source = s.source
		}
	}
	return state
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
