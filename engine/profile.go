package engine

import (
	"fmt"
	"path/filepath"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// profile is a project as one linter sees it: with all its rules, and after the options have had their say.
type profile struct {
	*project.Project
	rules registry

	strict, verify bool
	maxAge         *AgeLimit
	// threshold is the least severity that fails a file.
	threshold Severity

	locks    map[string]lock
	policies []policy

	plans memo.Map[planKey, *plan]
}

// profileSet holds the profiles that a run has met, in that order.
type profileSet struct {
	all       []*profile
	byPlace   map[project.Place]*profile
	byProject map[*project.Project]*profile
}

func (s *profileSet) add(place project.Place, p *profile) {
	if s.all == nil {
		s.byPlace, s.byProject = map[project.Place]*profile{}, map[*project.Project]*profile{}
	}
	s.all = append(s.all, p)
	s.byPlace[place], s.byProject[p.Project] = p, p
	for _, locking := range p.policies {
		s.byProject[locking.Project] = locking.profile
	}
}

func (r *run) projectFor(folder string) (*project.Project, error) {
	p, err := r.profileFor(folder)
	if err != nil && r.keepsGoing {
		return r.noteBroken(innermost(r.placesFor(folder)), err), nil
	}
	if err != nil {
		return nil, err
	}
	return p.Project, nil
}

// profileFor returns the profile that governs an absolute folder.
func (r *run) profileFor(folder string) (*profile, error) {
	places := r.placesFor(folder)
	place := innermost(places)
	if known := r.profiles.byPlace[place]; known != nil {
		return known, nil
	}
	p := r.plain
	if place != (project.Place{}) {
		var err error
		p, err = r.cache.Get(r.view, fmt.Sprintf("%q", places), func(sources *workspace.Sources) (*profile, error) {
			return r.loadProfile(sources, places)
		})
		if err != nil {
			return nil, err
		}
	}
	if err := r.checkForcedDialect(p.Project); err != nil {
		return nil, err
	}
	if err := r.openBaseline(p); err != nil {
		return nil, err
	}
	r.profiles.add(place, p)
	return p, nil
}

func innermost(places []project.Place) project.Place {
	if len(places) == 0 {
		return project.Place{}
	}
	return places[len(places)-1]
}

func (r *run) placesFor(folder string) []project.Place {
	if r.options.ConfigFile != "" {
		file := r.view.Abs(r.options.ConfigFile)
		return []project.Place{{Root: filepath.Dir(file), File: file}}
	}
	if r.options.FindConfig {
		return r.places.FindAll(folder)
	}
	return nil
}

// loadProfile returns the profile of the last place, bound by the locks of those before it.
func (l *Linter) loadProfile(sources *workspace.Sources, places []project.Place) (*profile, error) {
	p := l.plain
	for _, place := range places {
		below, err := l.loadBelow(p, sources, place)
		if err != nil {
			return nil, err
		}
		p = below
	}
	return p, nil
}

func (l *Linter) loadBelow(outer *profile, sources *workspace.Sources, place project.Place) (*profile, error) {
	loaded, err := project.Load(sources, place, l.dialects.Names(), outer.Binding())
	if err != nil {
		return nil, err
	}
	rules, err := l.withCustomRules(loaded)
	if err != nil {
		return nil, err
	}
	rules = l.serving(rules.withLockedRules(outer), loaded.DialectsInForce())
	for _, layer := range loaded.Layers {
		if err := rules.spellOut(layer); err != nil {
			return nil, err
		}
		if err := rules.validateLayer(layer); err != nil {
			return nil, err
		}
	}
	p := l.profileOf(loaded, rules)
	l.bind(p)
	return p, nil
}

func (l *Linter) profileOf(loaded *project.Project, rules registry) *profile {
	p := &profile{
		Project: loaded, rules: rules, strict: l.isStrict(loaded), threshold: l.thresholdOf(loaded),
		verify: loaded.Verify || l.options.Verify, maxAge: l.options.MaxAge,
	}
	if p.maxAge == nil && loaded.MaxAgeHours != nil {
		p.maxAge = Hours(*loaded.MaxAgeHours)
	}
	return p
}

func (l *Linter) isStrict(loaded *project.Project) bool {
	if l.options.Preset != "" {
		return l.options.Preset == PresetStrict
	}
	return loaded.Strict
}

func (l *Linter) thresholdOf(loaded *project.Project) Severity {
	if l.options.FailOn != 0 {
		return l.options.FailOn
	}
	threshold := Error
	if loaded.Strict && l.options.Preset == "" {
		threshold = Warning
	}
	for severity := Note; severity <= Never; severity++ {
		if loaded.FailOn == severity.String() {
			threshold = severity
		}
	}
	if l.options.Preset == PresetStrict {
		return min(threshold, Warning)
	}
	return threshold
}

// validateLayer checks the locks, severities and options of a layer whose rule names are spelt out.
func (r registry) validateLayer(layer *config.Layer) error {
	for _, entry := range layer.Locked {
		code := entry.Code
		if r.find(code.Text) == nil {
			return layer.Errorf(code.Range, "%v", r.errUnknown(code.Text))
		}
	}
	if err := r.validateSettings(layer, layer.Rules); err != nil {
		return err
	}
	for _, override := range layer.Overrides {
		if err := r.validateSettings(layer, override.Rules); err != nil {
			return err
		}
	}
	return nil
}

func (r registry) validateSettings(layer *config.Layer, settings []config.RuleSetting) error {
	for _, setting := range settings {
		code := setting.Node.Key
		rule := r.find(code)
		severity := setting.Severity
		lowered := severity != nil && severity.Text != "error" && severity.Text != "on"
		if lowered && isEngineCode(code) {
			return layer.Errorf(severity.Range, "%v", errAlwaysOn(code))
		}
		for _, option := range setting.Options {
			if err := rule.validateConfigured(option); err != nil {
				return layer.Errorf(option.KeyRange, "%v", err)
			}
		}
	}
	return nil
}
