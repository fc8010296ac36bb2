package engine

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
)

// step is a rule with the settings in force for one kind of file.
type step struct {
	rule     *Rule
	on       bool
	severity Severity
	// chosen says that a setting named the severity.
	chosen  bool
	options map[string]string
	source  string
	places  []place
}

// place gives a rule another severity at one location.
type place struct {
	location string
	severity Severity
}

// plan holds a step for every rule, in the order of the registry, and those that run.
type plan struct{ steps, running []*step }

type planKey struct {
	dialect handoff.Dialect
	// overrides has a byte for each override of each layer, 1 where it applies.
	overrides  string
	lockedOnly bool
}

// overridesFor returns which overrides apply to a file, and the dialect that they or the options force.
func (l *Linter) overridesFor(t *target) (applying string, dialect handoff.Dialect) {
	var marks []byte
	for _, layer := range t.profile.layers {
		for _, override := range layer.Overrides {
			if marks = append(marks, 0); t.profile.matches(override.Files, t.absolute, l.workdir) {
				if marks[len(marks)-1] = 1; override.Dialect != "" {
					dialect = override.Dialect
				}
			}
		}
	}
	if l.options.Dialect != "" {
		dialect = l.options.Dialect
	}
	return string(marks), dialect
}

func (l *Linter) planFor(p *profile, key planKey) *plan {
	if known, ok := p.plans.Load(key); ok {
		return known.(*plan)
	}
	made, steps := &plan{}, make([]step, len(p.rules))
	for i, rule := range p.rules {
		s := &steps[i]
		s.configure(rule, p, key)
		s.obey(&l.options)
		made.steps = append(made.steps, s)
		if (s.on || len(s.places) > 0) && rule.runsIn(key.dialect) && (!key.lockedOnly || p.isLocked(rule.Code)) {
			made.running = append(made.running, s)
		}
	}
	p.plans.Store(key, made)
	return made
}

func (s *step) configure(rule *Rule, p *profile, key planKey) {
	s.rule, s.source = rule, "default"
	if s.severity, s.on = rule.Default(key.dialect); !s.on && p.strict {
		s.on, s.source = true, "the strict preset"
	}
	lock, locked := p.locks[rule.Code]
	marks := key.overrides
	for i, layer := range p.layers {
		if locked && i == lock && !s.on {
			s.on, s.source = true, layer.Name
		}
		frozen := locked && i > lock
		s.apply(layer, layer.Rules, nil, frozen)
		for j, override := range layer.Overrides {
			if j < len(marks) && marks[j] == 1 {
				s.apply(layer, override.Rules, &override, frozen)
			}
		}
		marks = marks[min(len(marks), len(layer.Overrides)):]
	}
}

// apply takes a layer's settings. A frozen rule can only be made stricter.
func (s *step) apply(layer *config.Layer, settings []config.RuleSetting, override *config.Override, frozen bool) {
	for _, setting := range settings {
		if setting.Node.Key != s.rule.Code {
			continue
		}
		for _, option := range setting.Options {
			if !frozen {
				s.setOption(option.Key, option.Text)
			}
		}
		if setting.Severity == nil {
			continue
		}
		severity, _ := ParseSeverity(setting.Severity.Text) // "on" gives the zero value
		switch {
		case frozen && severity < s.severity:
		case override != nil && len(override.Locations) > 0:
			for _, location := range override.Locations {
				s.places = append(s.places, place{location.Text, severity})
			}
		default:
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
	if len(options.Only) > 0 && !isEngineCode(code) {
		if s.on, s.source = slices.Contains(options.Only, code), "--only"; !s.on {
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

// severityAt returns a finding's severity once overrides by location have had their say.
func (s *step) severityAt(f *found) Severity {
	severity := f.severity
	if !s.on {
		severity = Off
	}
	for _, place := range s.places {
		if locationTakes(place.location, f.Node.Location()) {
			if severity = place.severity; severity == 0 {
				severity = f.severity
			}
		}
	}
	return severity
}

// locationTakes matches a location, or one below it. "[*]" stands for any index.
func locationTakes(pattern, location string) bool {
	for {
		literal, more, wild := strings.Cut(pattern, "[*]")
		rest, ok := strings.CutPrefix(location, literal)
		if !ok || !wild {
			return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
		}
		if _, location, ok = strings.Cut(rest, "]"); !ok || rest[0] != '[' {
			return false
		}
		pattern = more
	}
}
