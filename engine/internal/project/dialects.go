package project

import (
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/own"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// nameDialects tells the layers the names of all the dialects that they may speak of, and returns those.
func (p *Project) nameDialects(builtIn []string) ([]string, error) {
	names := slices.Clone(builtIn)
	for _, d := range p.Dialects {
		names = append(names, string(d.Name))
	}
	for _, layer := range p.Layers {
		if err := layer.KnowDialects(names); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// DialectsInForce returns the project's dialects, and those under which its policies read its files.
func (p *Project) DialectsInForce() []*own.Dialect {
	dialects := slices.Clone(p.Dialects)
	for _, policy := range p.Policies {
		dialects = append(dialects, policy.Dialects...)
	}
	return dialects
}

// DialectOf returns the last of the project's dialects whose globs take a file, or nil.
func (p *Project) DialectOf(view *workspace.View, absolute string) *own.Dialect {
	for _, d := range slices.Backward(p.Dialects) {
		if p.Matches(d.Files, view, absolute) && !p.isSetting(absolute) {
			return d
		}
	}
	return nil
}

// isSetting reports a configuration, a schema or a template.
func (p *Project) isSetting(absolute string) bool {
	return config.IsFileName(filepath.Base(absolute)) ||
		slices.ContainsFunc(p.Layers, func(layer *config.Layer) bool { return layer.Path == absolute }) ||
		slices.ContainsFunc(p.Dialects, func(d *own.Dialect) bool { return slices.Contains(d.Parts, absolute) })
}
