// Package project gathers what a team has set up for a folder: its configuration, and its own rules.
package project

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/declared"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/internal/own"
	"github.com/handofflint/handofflint/engine/internal/script"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// Project is the sum of a configuration's layers. It does not change once it is loaded.
type Project struct {
	// Root is the folder that globs are relative to, also those of an extended file.
	Root   string
	Layers []*config.Layer

	Strict, Verify bool
	// MaxAgeHours is nil where no layer sets it.
	MaxAgeHours *float64
	// FailOn is a severity's name, and Baseline an absolute path. Each is empty where no layer sets it.
	FailOn, Baseline string
	// Policies holds the other files whose locks bind the project, the most basic first.
	Policies []*Project

	Vocabulary *freeform.Vocabulary
	Protocol   *handoff.Protocol
	// Dialects holds those that the layers declare, and Readers the same as the engine takes them.
	Dialects []*own.Dialect
	Readers  []*dialect.Dialect

	Declared []*declared.Rule
	Scripts  []*script.Script
}

// Load reads the project at a place. The names are those of the dialects that it may speak of,
// and above holds the policies of the folders further up.
func Load(sources *workspace.Sources, at Place, dialects []string, above []*Project) (*Project, error) {
	var layers []*config.Layer
	var err error
	if at.File != "" {
		layers, err = config.Load(sources, at.File, dialects)
		if err != nil {
			return nil, err
		}
	}
	if err := refuseSecondFile(sources, at, layers); err != nil {
		return nil, err
	}
	p, err := compose(sources, at.Root, layers, dialects)
	if err != nil {
		return nil, err
	}
	known, err := p.nameDialects(dialects)
	if err != nil {
		return nil, err
	}
	if err := p.loadRules(sources, known); err != nil {
		return nil, err
	}
	for _, layer := range layers {
		if len(layer.Locked) == 0 || layer == p.Top() {
			continue
		}
		policy, err := compose(sources, at.Root, layer.Lineage, dialects)
		if err != nil {
			return nil, err
		}
		policy.Policies = policiesAmong(p.Policies, layer.Lineage)
		p.Policies = append(p.Policies, policy)
	}
	p.Policies = slices.Concat(above, p.Policies)
	return p, nil
}

// refuseSecondFile finds a configuration under the other name, which would be ignored.
func refuseSecondFile(sources *workspace.Sources, at Place, layers []*config.Layer) error {
	if filepath.Base(at.File) != config.FileName {
		return nil
	}
	for _, name := range config.FileNames() {
		path := filepath.Join(at.Root, name)
		isRead := slices.ContainsFunc(layers, func(layer *config.Layer) bool { return layer.Path == path })
		if !isRead && sources.Exists(path) {
			return fmt.Errorf("%s and %s are both there; keep one", sources.Short(at.File), sources.Short(path))
		}
	}
	return nil
}

// compose sums up the layers' settings.
func compose(sources *workspace.Sources, root string, layers []*config.Layer, dialects []string) (*Project, error) {
	protocol, err := config.Protocol(layers)
	if err != nil {
		return nil, err
	}
	p := &Project{Root: root, Layers: layers, Protocol: protocol}
	labels := map[string][]string{}
	for _, layer := range p.Layers {
		p.adopt(layer)
		for concept, more := range layer.Vocabulary {
			labels[concept] = append(labels[concept], more...)
		}
	}
	languages, err := own.Languages(sources, layers)
	if err != nil {
		return nil, err
	}
	p.Vocabulary = freeform.NewVocabulary(labels, languages)
	p.Dialects, err = own.Dialects(sources, root, layers, dialects)
	if err != nil {
		return nil, err
	}
	for _, d := range p.Dialects {
		p.Readers = append(p.Readers, d.Reader(p.Vocabulary))
	}
	return p, nil
}

func (p *Project) adopt(layer *config.Layer) {
	if layer.Preset != nil {
		p.Strict = layer.Preset.Text == "strict"
	}
	if layer.Verify != nil {
		p.Verify = layer.Verify.Text == "true"
	}
	if layer.MaxAgeHours != nil {
		hours, _ := strconv.ParseFloat(layer.MaxAgeHours.Text, 64) // checked when it was read
		p.MaxAgeHours = &hours
	}
	if layer.FailOn != nil {
		p.FailOn = layer.FailOn.Text
	}
	if layer.Baseline != nil {
		p.Baseline = p.Resolve(layer.Baseline.Text)
	}
}

// Resolve returns the absolute form of a path in the project, or nothing for an empty one.
func (p *Project) Resolve(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Root, name)
}

func (p *Project) loadRules(sources *workspace.Sources, dialects []string) error {
	for _, layer := range p.Layers {
		for _, entry := range layer.Custom {
			rule, err := declared.Read(layer, entry)
			if err != nil {
				return err
			}
			p.Declared = append(p.Declared, rule)
		}
		// A mistyped folder would otherwise leave its rules out in silence.
		for _, named := range layer.Scripts {
			folder := layer.Resolve(named.Text)
			if err := layer.Confine(folder); err != nil {
				return layer.Errorf(named.Range, "%v", err)
			}
			if folder != layer.Resolve(config.DefaultScripts) && !sources.Exists(folder) {
				return layer.Errorf(named.Range, "there is no folder %q; create it, or mend the name", named.Text)
			}
		}
	}
	for _, folder := range p.ScriptFolders() {
		scripts, err := script.Load(sources, folder, dialects)
		if err != nil {
			return err
		}
		p.Scripts = append(p.Scripts, scripts...)
	}
	return nil
}

// ScriptFolders lists each layer's folders once, the project's own last. A default folder need not exist.
func (p *Project) ScriptFolders() []string {
	if len(p.Layers) == 0 {
		return []string{filepath.Join(p.Root, config.DefaultScripts)}
	}
	var folders []string
	add := func(folder string) {
		folders = slices.DeleteFunc(folders, func(other string) bool { return other == folder })
		folders = append(folders, folder)
	}
	for _, layer := range p.Layers {
		for _, folder := range layer.Scripts {
			add(layer.Resolve(folder.Text))
		}
		if !layer.NamesScripts {
			add(layer.Resolve(config.DefaultScripts))
		}
	}
	return folders
}
