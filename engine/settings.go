package engine

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/prose"
)

// Settings is what is in force for a file or folder.
type Settings struct {
	// Root is the absolute folder of the configuration, or that of the workspace where there is none.
	Root string
	// Files lists the configuration files, the most basic first.
	Files []string
	// Values lists what the files set, apart from rules, in the order in which it applies. Held lists
	// the policies' values that stay in force for their locked rules, although the project's files differ.
	Values, Held []Setting
	Rules        []RuleState
	// Records is the absolute folder of the project's records, or empty.
	Records string
	// Scripts lists the absolute folders that rule scripts are read from; the project's own come last.
	Scripts []string
	// Dialects lists the dialects that can be read, the built-in ones first.
	Dialects []handoff.Dialect
	// Templates holds the text of each declared dialect's template, or nothing for one that has none.
	Templates map[handoff.Dialect]string
}

// Setting is a Key of the configuration, its Value, and the position that is its Source.
type Setting = config.Value

// ConfigError is a mistake in a configuration or a rule script, with its File, Line, Column and Message.
// Find it in a check's error with [errors.AsType].
type ConfigError = config.Mistake

// RuleState is how one rule is set.
type RuleState struct {
	Rule *Rule
	// Severities has an entry for each dialect that the rule serves, Off where it is off.
	Severities map[handoff.Dialect]Severity
	// Source says where that came from: "default", a flag, or a position in a file.
	Source string
	Locked bool
	// LockSource is the position of the lock. It is empty for the rules that are always locked.
	LockSource     string
	AllowsBaseline bool
	// Custom marks a rule that the configuration declares or a script defines.
	Custom bool
	// Options holds the options that are set.
	Options map[string]string
}

// Settings returns what is in force for a file, which need not exist, or for a folder.
func (l *Linter) Settings(path string) (*Settings, error) {
	file := config.File{Path: l.Workspace().Abs(path)}
	folder := filepath.Dir(file.Path)
	if l.Workspace().files.View(context.Background()).IsFolder(file.Path) {
		folder, file.Path = file.Path, ""
	}
	p, err := l.projectOf(folder)
	if err != nil {
		return nil, err
	}
	settings := &Settings{
		Root: p.Root, Values: p.Values(), Held: p.Held(), Records: p.Records(), Scripts: p.ScriptFolders(), Templates: p.Templates(),
	}
	for _, layer := range p.Layers {
		settings.Files = append(settings.Files, layer.Name)
	}
	for i := range p.Rules {
		settings.Rules = append(settings.Rules, l.stateOf(p, &p.Rules[i]))
	}
	for _, d := range p.Dialects {
		file.Dialect, settings.Dialects = d.Name, append(settings.Dialects, d.Name)
		for i, set := range p.For(file, p.Rules, l.flags).Rules {
			if p.Rules[i].Serves(d.Name) {
				settings.Rules[i].add(d.Name, set)
			}
		}
	}
	return settings, nil
}

// Rule returns the rule of a code, in which a hyphen may stand for an underscore. Its error suggests the nearest code.
func (s *Settings) Rule(code string) (*Rule, error) {
	var codes []string
	for _, state := range s.Rules {
		if state.Rule.Code == strings.ReplaceAll(code, "-", "_") {
			return state.Rule, nil
		}
		codes = append(codes, state.Rule.Code)
	}
	return nil, fmt.Errorf("unknown rule %q%s", code, prose.Suggest(code, codes))
}

func (l *Linter) stateOf(p *project.Project, setting *config.Rule) RuleState {
	// A team also tests its template and its schema, through fixtures of the built-in rules.
	rule := *l.ruleIn(p, setting)
	isAdded := func(d *dialect.Dialect) bool { return project.Dialects(l.options.Dialects).Find(d.Name) != nil }
	given := slices.DeleteFunc(slices.Clone(rule.Example.Given.Dialects), isAdded)
	rule.Example.Given.Dialects = slices.Concat(l.options.Dialects, given, p.FixtureDialects(setting))
	return RuleState{Rule: &rule, Severities: map[handoff.Dialect]Severity{}, Custom: p.Custom[rule.Code] != nil}
}

func (s *RuleState) add(dialect handoff.Dialect, set config.RuleSettings) {
	s.Severities[dialect] = Off
	if set.On {
		s.Severities[dialect] = set.Severity
	}
	s.Locked, s.LockSource, s.AllowsBaseline, s.Options = set.Locked, set.LockSource, set.AllowsBaseline, set.Options
	if s.Source == "" || set.Source != "default" {
		s.Source = set.Source
	}
}
