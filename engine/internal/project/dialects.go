package project

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom/format"
)

// Dialects is a list in which the last is asked first.
type Dialects []*dialect.Dialect

// DialectsWith returns the built-in dialects, followed by those that a program adds.
func DialectsWith(added []*dialect.Dialect) (Dialects, error) {
	all := Dialects(dialect.Builtin())
	for _, d := range added {
		switch {
		case d == nil:
			return nil, errors.New("a dialect is nil")
		case !config.IsTag(string(d.Name)):
			return nil, fmt.Errorf("%q cannot be a dialect's name; use lower-case letters, digits, - and _, starting with a letter", d.Name)
		case all.Find(d.Name) != nil:
			return nil, fmt.Errorf("the dialect name %s is already in use; choose another", d.Name)
		case d.Recognize == nil || d.Map == nil:
			return nil, fmt.Errorf("the dialect %s needs both a Recognize and a Map function", d.Name)
		}
		all = append(all, d)
	}
	return all, nil
}

// Find returns the dialect of that name, or nil.
func (list Dialects) Find(name handoff.Dialect) *dialect.Dialect {
	for _, d := range list {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// Names lists the dialects' names.
func (list Dialects) Names() []string {
	names := make([]string, len(list))
	for i, d := range list {
		names[i] = string(d.Name)
	}
	return names
}

// declaredInForce returns the dialects that the project declares, and those under which its policies read its files.
func (p *Project) declaredInForce() []*format.Dialect {
	dialects := slices.Clone(p.Declared)
	for _, policy := range p.AsPolicies {
		dialects = append(dialects, policy.Declared...)
	}
	return dialects
}

// DeclaredFor returns the last declared dialect whose globs take a file, or nothing.
func (p *Project) DeclaredFor(path string) handoff.Dialect {
	for _, d := range slices.Backward(p.Declared) {
		if p.Matches(d.Files, path) && !p.isSetting(path) {
			return d.Name
		}
	}
	return ""
}

// isSetting reports a configuration, a schema or a template.
func (p *Project) isSetting(path string) bool {
	return config.IsFileName(filepath.Base(path)) || p.HasFile(path) ||
		slices.ContainsFunc(p.Declared, func(d *format.Dialect) bool { return slices.Contains(d.Parts, path) })
}

// FixtureDialects returns the declared dialects that the fixtures of a rule may be in.
func (p *Project) FixtureDialects(rule *config.Rule) (dialects []*dialect.Dialect) {
	for _, d := range p.Declared {
		if !rule.Serves(d.Name) {
			continue
		}
		reader := d.FixtureReader(p.Vocabulary)
		if len(rule.Dialects) == 1 {
			reader.Recognize = func(dialect.Source) bool { return true }
		}
		dialects = append(dialects, reader)
	}
	return dialects
}

// Templates returns the text of each declared dialect's template, or nothing for one that has none.
func (p *Project) Templates() map[handoff.Dialect]string {
	templates := map[handoff.Dialect]string{}
	for _, d := range p.Declared {
		templates[d.Name] = ""
		if d.Template != nil {
			templates[d.Name] = d.Template.Text
		}
	}
	return templates
}
