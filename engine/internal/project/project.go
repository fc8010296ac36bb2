// Package project gathers what a team has set up for a folder: its configuration, and its own rules.
package project

import (
	"path/filepath"
	"slices"
	"strconv"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/declared"
	"github.com/handofflint/handofflint/engine/internal/freeform"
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
	// Locks gives the first layer that locks each code.
	Locks map[string]int

	Vocabulary *freeform.Vocabulary
	Protocol   *handoff.Protocol

	Declared []*declared.Rule
	Scripts  []*script.Script
}

// Load reads the project at a place. The names are those of the dialects that it may speak of.
func Load(sources *workspace.Sources, at Place, dialects []string) (*Project, error) {
	p := &Project{Root: at.Root, Locks: map[string]int{}}
	var err error
	if at.File != "" {
		if p.Layers, err = config.Load(sources, at.File, dialects); err != nil {
			return nil, err
		}
	}
	if err := p.loadRules(sources, dialects); err != nil {
		return nil, err
	}
	if p.Protocol, err = config.Protocol(p.Layers); err != nil {
		return nil, err
	}
	labels := map[string][]string{}
	for i, layer := range p.Layers {
		p.adopt(i, layer)
		for concept, more := range layer.Vocabulary {
			labels[concept] = append(labels[concept], more...)
		}
	}
	p.Vocabulary = freeform.NewVocabulary(labels, nil)
	return p, nil
}

func (p *Project) adopt(index int, layer *config.Layer) {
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
	for _, code := range layer.Locked {
		if _, locked := p.Locks[code.Text]; !locked {
			p.Locks[code.Text] = index
		}
	}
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
