package engine

import (
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/tree"
)

// profile is the configuration that governs a folder, and the rules that come with it.
type profile struct {
	// root is the folder that globs are relative to, also those of an extended file.
	root   string
	layers []*config.Layer
	rules  registry
	// locks gives the first layer that locks each code.
	locks map[string]int

	vocabulary     *freeform.Vocabulary
	protocol       *handoff.Protocol
	strict, verify bool
	maxAge         *AgeLimit

	plans sync.Map // from planKey to *plan
}

// profileFor returns the profile of an absolute folder.
func (l *Linter) profileFor(folder string) (*profile, error) {
	if !l.options.FindConfig || l.options.ConfigFile != "" {
		return l.base, nil
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.findProfile(folder)
}

func (l *Linter) findProfile(folder string) (found *profile, err error) {
	if known, ok := l.profiles[folder]; ok {
		return known, nil
	}
	switch file := filepath.Join(folder, config.FileName); {
	case config.Exists(file):
		found, err = l.newProfile(folder, file)
	case config.IsTop(folder):
		found = l.base
	default:
		found, err = l.findProfile(filepath.Dir(folder))
	}
	// Scripts need no configuration file, but cannot escape one that lies further up.
	if err == nil && len(found.layers) == 0 && config.Exists(filepath.Join(folder, config.DefaultScripts)) {
		found, err = l.newProfile(folder, "")
	}
	if err == nil {
		l.profiles[folder] = found
	}
	return found, err
}

func (l *Linter) newProfile(root, file string) (p *profile, err error) {
	p = &profile{root: root, locks: map[string]int{}}
	if file != "" {
		if p.layers, err = config.Load(file, l.display); err != nil {
			return nil, err
		}
	}
	if p.rules, err = l.withCustomRules(root, p.layers); err != nil {
		return nil, err
	}
	if p.protocol, err = config.Protocol(p.layers); err != nil {
		return nil, err
	}
	labels := map[string][]string{}
	for i, layer := range p.layers {
		if err := p.adopt(i, layer); err != nil {
			return nil, err
		}
		for concept, more := range layer.Vocabulary {
			labels[concept] = append(labels[concept], more...)
		}
	}
	p.vocabulary = freeform.NewVocabulary(labels)
	p.override(&l.options)
	return p, nil
}

func (p *profile) override(options *Options) {
	if options.Preset != "" {
		p.strict = options.Preset == PresetStrict
	}
	if options.MaxAge != nil {
		p.maxAge = options.MaxAge
	}
	p.verify = p.verify || options.Verify
}

func (p *profile) adopt(index int, layer *config.Layer) error {
	if layer.Preset != nil {
		p.strict = layer.Preset.Text == string(PresetStrict)
	}
	if layer.Verify != nil {
		p.verify = layer.Verify.Text == "true"
	}
	if layer.MaxAgeHours != nil {
		hours, _ := strconv.ParseFloat(layer.MaxAgeHours.Text, 64) // checked when it was read
		p.maxAge = Hours(hours)
	}
	for _, code := range layer.Locked {
		if p.rules.find(code.Text) == nil {
			return layer.Errorf(code.Range, "%v", p.rules.errUnknown(code.Text))
		}
		if _, locked := p.locks[code.Text]; !locked {
			p.locks[code.Text] = index
		}
	}
	err := p.validate(layer, layer.Rules)
	for _, override := range layer.Overrides {
		if err == nil {
			err = p.validate(layer, override.Rules)
		}
	}
	return err
}

func (p *profile) validate(layer *config.Layer, settings []config.RuleSetting) error {
	for _, setting := range settings {
		code := setting.Node.Key
		rule := p.rules.find(code)
		if rule == nil {
			return layer.Errorf(setting.Node.KeyRange, "%v", p.rules.errUnknown(code))
		}
		if severity := setting.Severity; isEngineCode(code) && severity != nil && severity.Text != "error" && severity.Text != "on" {
			return layer.Errorf(severity.Range, "%v", errAlwaysOn(code))
		}
		for _, option := range setting.Options {
			if err := rule.validateOption(option.Key, option.Text); err != nil {
				return layer.Errorf(option.KeyRange, "%v", err)
			}
		}
	}
	return nil
}

func (p *profile) isLocked(code string) bool {
	_, locked := p.locks[code]
	return locked || isEngineCode(code)
}

// matches reports whether one of the globs takes the file, or a folder above it.
func (p *profile) matches(globs []*tree.Node, absolute, workdir string) bool {
	if len(globs) == 0 {
		return false
	}
	name, inside := relative(p.root, absolute)
	if !inside { // a configuration named from elsewhere
		name, _ = relative(workdir, absolute)
	}
	for _, glob := range globs {
		if globTakes(glob.Text, name) {
			return true
		}
	}
	return false
}

// globTakes matches as .gitignore does: a glob without a slash fits at any depth, and a folder takes its content.
func globTakes(glob, name string) bool {
	if glob = strings.TrimSuffix(glob, "/"); !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
}

func relative(folder, absolute string) (name string, inside bool) {
	name, err := filepath.Rel(folder, absolute)
	if err != nil {
		return filepath.ToSlash(absolute), false
	}
	return filepath.ToSlash(name), name == "." || filepath.IsLocal(name)
}
