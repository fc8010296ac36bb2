// Package project gathers what a team has set up for a folder: its configuration, and the dialects, words and rules that it names.
package project

import (
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/internal/custom/format"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// Project does not change once it is loaded.
type Project struct {
	*config.Config
	Vocabulary *freeform.Vocabulary
	Protocol   *handoff.Protocol
	// Declared holds the dialects that the configuration declares, and Dialects all that can be read, those among them.
	Declared []*format.Dialect
	Dialects Dialects
	// Rules holds the program's rules and the project's own. Custom has the latter by their codes.
	Rules  config.Rules
	Custom map[string]*custom.Rule
	// AsPolicies holds the project as each of its policies would have it: with that policy's settings, and the project's rules.
	AsPolicies []*Project
}

// Builtin is what the program itself brings.
type Builtin struct {
	Dialects Dialects
	Rules    config.Rules
}

// load reads the project at a place, below that of the folders further up, which may be nil.
func (b Builtin) load(sources *workspace.Sources, at config.Place, above *Project) (*Project, error) {
	var outer *config.Config
	if above != nil {
		outer = above.Config
	}
	settings, err := config.Load(sources, at, outer)
	if err != nil {
		return nil, err
	}
	p, err := b.compose(sources, settings)
	if err != nil {
		return nil, err
	}
	if err := p.ValidateDialects(p.Dialects.Names()); err != nil {
		return nil, err
	}
	if err := p.loadRules(sources, b.Rules); err != nil {
		return nil, err
	}
	p.inheritLocked(above)
	if err := b.addPolicies(sources, p); err != nil {
		return nil, err
	}
	return p, p.ValidateRules(p.Rules)
}

// compose reads the files that say how documents are read.
func (b Builtin) compose(sources *workspace.Sources, settings *config.Config) (p *Project, err error) {
	p = &Project{Config: settings, Dialects: slices.Clone(b.Dialects)}
	p.Protocol, err = settings.Protocol()
	if err != nil {
		return nil, err
	}
	labels := map[string][]string{}
	for _, layer := range p.Layers {
		for concept, more := range layer.Vocabulary {
			labels[concept] = append(labels[concept], more...)
		}
	}
	languages, err := format.Languages(sources, p.Layers)
	if err != nil {
		return nil, err
	}
	p.Vocabulary = freeform.NewVocabulary(labels, languages)
	p.Declared, err = format.Dialects(sources, p.Root, p.Layers, b.Dialects.Names())
	for _, d := range p.Declared {
		p.Dialects = append(p.Dialects, d.Reader(p.Vocabulary))
	}
	return p, err
}

// addPolicies also has the program's rules serve each dialect that the project or a policy declares.
func (b Builtin) addPolicies(sources *workspace.Sources, p *Project) error {
	for _, policy := range p.Policies {
		view, err := b.compose(sources, policy)
		if err != nil {
			return err
		}
		view.Rules, view.Custom = p.Rules, p.Custom
		p.AsPolicies = append(p.AsPolicies, view)
	}
	for _, d := range p.declaredInForce() {
		for i := range p.Rules {
			// A team's rule runs just where it says.
			if p.Custom[p.Rules[i].Code] == nil {
				adopt(&p.Rules[i], d)
			}
		}
	}
	return nil
}
