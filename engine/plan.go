package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/tag"
)

// plan holds a step for every rule, in the order of the registry, and those that run.
type plan struct {
	steps, running []*step
	// screening holds the rules that find secrets, on or off.
	screening []*step
}

// step is a rule with the settings in force for one kind of file.
type step struct {
	rule     *Rule
	on       bool
	severity Severity
	// chosen says that a setting named the severity.
	chosen bool
	// watched says that the rule has one of the tags in [Options.Watch].
	watched bool
	// verifies says that the rule gets the repository even in a run that does not verify.
	verifies bool
	options  map[string]string
	source   string
	places   []place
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

// overrideMarks lists the overrides that fit a file, those of its policies included.
type overrideMarks string

// markOf names an override. Its globs start at the project's root, and two projects can extend one file.
func markOf(p *project.Project, layer *config.Layer, index int) string {
	return "\x00" + p.Root + "\x00" + layer.Path + "\x00" + strconv.Itoa(index) + "\x00"
}

func (m overrideMarks) has(mark string) bool { return strings.Contains(string(m), mark) }

func (r *run) overridesFor(file *search.File) overrideMarks {
	marks := r.overridesIn(file.Project, file.Absolute)
	for _, locking := range file.Project.Policies {
		if locking.Root != file.Project.Root {
			marks += r.overridesIn(locking, file.Absolute)
		}
	}
	return marks
}

func (r *run) overridesIn(p *project.Project, absolute string) overrideMarks {
	var marks overrideMarks
	for _, layer := range p.Layers {
		for i, override := range layer.Overrides {
			if p.Matches(override.Files, r.view, absolute) {
				marks += overrideMarks(markOf(p, layer, i))
			}
		}
	}
	return marks
}

// forcedDialect returns the dialect that the options or the last fitting override name, or else a declared one that takes the file.
func (r *run) forcedDialect(file *search.File) handoff.Dialect {
	if r.options.Dialect != "" {
		return r.options.Dialect
	}
	var forced handoff.Dialect
	if declared := file.Project.DialectOf(r.view, file.Absolute); declared != nil {
		forced = declared.Name
	}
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
			*s = l.stepFor(rule, p.Project, key)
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
			if rule.HasTag(tag.Secret) && rule.runsIn(key.dialect) {
				made.screening = append(made.screening, s)
			}
		}
		made.supplyGit(p, &l.options)
		return made
	})
}

// supplyGit gives the repository to the rules that are locked or named by a flag, so that no check passes because
// they did not run. The rule that says what could not be checked then gets it too.
func (p *plan) supplyGit(settings *profile, options *Options) {
	isWanted := false
	for _, s := range p.running {
		needs := s.rule.Needs
		needsGit := needs == NeedsVerify || needs == NeedsRepository || needs == NeedsPrevious && options.Previous == ""
		s.verifies = needsGit && (s.source == "--rule" && s.on || settings.isLocked(s.rule.Code))
		isWanted = isWanted || s.verifies
	}
	for _, s := range p.running {
		s.verifies = s.verifies || isWanted && s.rule.HasTag(tag.Unchecked)
	}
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

func (p *plan) runs(code string) bool {
	return slices.ContainsFunc(p.running, func(s *step) bool { return s.rule.Code == code })
}

// narrowed returns a plan that runs only some of the rules.
func (p *plan) narrowed(wanted func(code string) bool) *plan {
	running := slices.DeleteFunc(slices.Clone(p.running), func(s *step) bool { return !wanted(s.rule.Code) })
	return &plan{steps: p.steps, running: running}
}

// stepFor sets a rule as a project's files say. A locked one starts as the strictest
// of its policies has it, and every other file can only raise it, wherever that stands in extends.
func (l *Linter) stepFor(rule *Rule, p *project.Project, key planKey) step {
	var strictest step
	var binding *project.Project
	for _, locking := range p.Policies {
		if !locking.Locking(rule.Code) {
			continue
		}
		// A policy that locks the rule again is bound by the first, like any other file.
		if binding != nil && slices.Contains(locking.Policies, binding) {
			continue
		}
		s := l.stepFor(rule, locking, key)
		if binding == nil || s.on && (!strictest.on || s.severity > strictest.severity) {
			strictest, binding = s, locking
		}
	}
	if binding == nil {
		return l.unboundStep(rule, p, key)
	}
	for _, layer := range p.Beyond(binding) {
		strictest.applyLayer(p, layer, key, true)
	}
	return strictest
}

func (l *Linter) unboundStep(rule *Rule, p *project.Project, key planKey) step {
	s := step{rule: rule, source: "default"}
	s.severity, s.on = rule.Default(key.dialect)
	if !s.on && l.isStrict(p) {
		s.on, s.source = true, "the strict preset"
	}
	for _, layer := range p.Layers {
		if !s.on && layer == p.Top() && p.Locking(rule.Code) {
			s.on, s.source = true, layer.Name
		}
		s.applyLayer(p, layer, key, false)
	}
	return s
}

func (s *step) applyLayer(p *project.Project, layer *config.Layer, key planKey, frozen bool) {
	s.apply(layer, config.Override{Rules: layer.Rules}, frozen)
	if key.overrides == "" {
		return
	}
	for i, override := range layer.Overrides {
		if key.overrides.has(markOf(p, layer, i)) {
			s.apply(layer, override, frozen)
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
				s.setOption(option.Key, s.rule.optionText(option))
			}
		}
		if setting.Severity == nil {
			continue
		}
		severity, _ := ParseSeverity(setting.Severity.Text) // "on" gives the zero value
		if frozen && severity < s.severity {
			continue
		}
		graver := slices.DeleteFunc(slices.Clone(s.places), func(at place) bool { return !frozen || at.severity <= severity })
		for _, location := range from.Locations {
			s.places = append(s.places, place{location.Text, severity})
		}
		if len(from.Locations) == 0 {
			s.set(severity, layer.Position(setting.Node.KeyRange))
		}
		s.places = append(s.places, graver...)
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
		s.on = slices.ContainsFunc(options.Only, func(name string) bool { return ruleName(name).takes(s.rule) })
		s.source = "--only"
		if !s.on {
			s.places = nil
		}
	}
	for _, setting := range options.Rules {
		if ruleName(setting.Code).sets(s.rule) {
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
