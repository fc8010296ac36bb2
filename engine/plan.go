package engine

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/search"
)

// plan holds a step for every rule, in the order of the registry, and those that run.
type plan struct{ steps, running []*step }

// step is a rule with the settings in force for one kind of file.
type step struct {
	rule     *Rule
	on       bool
	severity Severity
	// chosen says that a setting named the severity.
	chosen bool
	// watched says that the rule has one of the tags in [Options.Watch].
	watched bool
	options map[string]string
	source  string
	places  []place
}

// place gives a rule another severity at one location.
type place struct {
	location string
	severity Severity
}

// planKey holds all that a plan depends on, so that like files share one.
type planKey struct {
	dialect    handoff.Dialect
	overrides  overrideMarks
	lockedOnly bool
}

// overrideMarks has a character for each override of each layer, in order, that says whether it fits a file.
type overrideMarks string

const (
	fits   = "+"
	misses = "-"
)

func (m overrideMarks) fit(index int) bool { return index < len(m) && m[index] == fits[0] }

func (r *run) overridesFor(file *search.File) overrideMarks {
	var marks overrideMarks
	for _, layer := range file.Project.Layers {
		for _, override := range layer.Overrides {
			if file.Project.Matches(override.Files, r.view, file.Absolute) {
				marks += fits
			} else {
				marks += misses
			}
		}
	}
	return marks
}

// forcedDialect returns the dialect that the options or the last fitting override name, or nothing.
func (r *run) forcedDialect(file *search.File) handoff.Dialect {
	if r.options.Dialect != "" {
		return r.options.Dialect
	}
	var forced handoff.Dialect
	for _, layer := range file.Project.Layers {
		for _, override := range layer.Overrides {
			if override.Dialect != "" && file.Project.Matches(override.Files, r.view, file.Absolute) {
				forced = override.Dialect
			}
		}
	}
	return forced
}

func (l *Linter) planFor(p *profile, key planKey) *plan {
	return p.plans.Get(key, func() *plan {
		made, steps := &plan{}, make([]step, len(p.rules))
		for i, rule := range p.rules {
			s := &steps[i]
			s.configure(rule, p, key)
			s.obey(&l.options)
			made.steps = append(made.steps, s)

			// In an excluded file only the locked rules count, but a watched one must still be heard.
			barred := key.lockedOnly && !p.isLocked(rule.Code)
			if barred && s.watched {
				s.on, s.places = false, nil
			}
			wanted := s.watched || !barred && (s.on || len(s.places) > 0)
			if wanted && rule.runsIn(key.dialect) {
				made.running = append(made.running, s)
			}
		}
		return made
	})
}

// find returns the first step whose rule passes a test, or nil.
func (p *plan) find(wanted func(*Rule) bool) *step {
	for _, s := range p.steps {
		if wanted(s.rule) {
			return s
		}
	}
	return nil
}

func (s *step) configure(rule *Rule, p *profile, key planKey) {
	s.rule, s.source = rule, "default"
	s.severity, s.on = rule.Default(key.dialect)
	if !s.on && p.strict {
		s.on, s.source = true, "the strict preset"
	}
	lockingLayer, locked := p.Locks[rule.Code]
	overrides := 0
	for i, layer := range p.Layers {
		if locked && i == lockingLayer && !s.on {
			s.on, s.source = true, layer.Name
		}
		frozen := locked && i > lockingLayer
		s.apply(layer, config.Override{Rules: layer.Rules}, frozen)
		for _, override := range layer.Overrides {
			if key.overrides.fit(overrides) {
				s.apply(layer, override, frozen)
			}
			overrides++
		}
	}
}

// apply takes the settings for the step's rule. A frozen rule can only be made stricter.
func (s *step) apply(layer *config.Layer, from config.Override, frozen bool) {
	for _, setting := range from.Rules {
		if setting.Node.Key != s.rule.Code {
			continue
		}
		if !frozen {
			for _, option := range setting.Options {
				s.setOption(option.Key, option.Text)
			}
		}
		if setting.Severity == nil {
			continue
		}
		severity, _ := ParseSeverity(setting.Severity.Text) // "on" gives the zero value
		if frozen && severity < s.severity {
			continue
		}
		for _, location := range from.Locations {
			s.places = append(s.places, place{location.Text, severity})
		}
		if len(from.Locations) == 0 {
			s.set(severity, layer.Position(setting.Node.KeyRange))
		}
	}
}

func (s *step) set(severity Severity, source string) {
	s.on, s.source, s.places = severity != Off, source, nil
	if severity > Off {
		s.severity, s.chosen = severity, true
	}
}

func (s *step) setOption(name, value string) {
	if s.options == nil {
		s.options = map[string]string{}
	}
	s.options[name] = value
}

func (s *step) obey(options *Options) {
	code := s.rule.Code
	s.watched = slices.ContainsFunc(options.Watch, s.rule.HasTag)
	if len(options.Only) > 0 && !isEngineCode(code) {
		s.on, s.source = slices.Contains(options.Only, code), "--only"
		if !s.on {
			s.places = nil
		}
	}
	for _, setting := range options.Rules {
		if setting.Code == code {
			s.set(setting.Severity, "--rule")
		}
	}
	for _, option := range options.RuleOptions {
		if option.Code == code {
			s.setOption(option.Name, option.Value)
		}
	}
}

// severityAt returns a finding's severity once the settings have had their say. It may be Off.
func (s *step) severityAt(f *found) Severity {
	severity := f.severity
	if !s.on {
		severity = Off
	}
	for _, place := range s.places {
		if !locationTakes(place.location, f.Node.Location()) {
			continue
		}
		severity = place.severity
		if severity == 0 {
			severity = f.severity
		}
	}
	return severity
}

// locationTakes matches a location, or one below it. "[*]" stands for any index.
func locationTakes(pattern, location string) bool {
	literal, morePattern, wild := strings.Cut(pattern, "[*]")
	rest, ok := strings.CutPrefix(location, literal)
	if !ok {
		return false
	}
	if !wild {
		return rest == "" || rest[0] == '.' || rest[0] == '['
	}
	_, afterIndex, closed := strings.Cut(rest, "]")
	return closed && rest[0] == '[' && locationTakes(morePattern, afterIndex)
}
