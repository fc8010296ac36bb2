package engine

import (
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/own"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/reader"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

// Languages returns the languages that the document may be in: the built-in ones, and those that its project adds.
func (p *Pass) Languages() *prose.Languages { return p.check.file.Project.Vocabulary.Languages() }

// dialectsOf returns the linter's dialects, and those that a project declares.
func (l *Linter) dialectsOf(p *project.Project) reader.Dialects {
	if len(p.Readers) == 0 {
		return l.dialects
	}
	return slices.Concat(l.dialects, p.Readers)
}

// fixtureDialects returns the dialects, besides the built-in ones, that the fixtures of a project's rule may be in.
func (l *Linter) fixtureDialects(p *project.Project, rule *Rule) []*dialect.Dialect {
	dialects := slices.Clone(l.options.Dialects)
	for _, d := range p.Dialects {
		named := slices.Contains(rule.Dialects, d.Name)
		if !named && len(rule.Dialects) > 0 {
			continue
		}
		reader := d.FixtureReader(p.Vocabulary)
		if named && len(rule.Dialects) == 1 {
			reader.Recognize = func(dialect.Source) bool { return true }
		}
		dialects = append(dialects, reader)
	}
	return dialects
}

func templatesOf(p *project.Project) map[handoff.Dialect]string {
	templates := map[handoff.Dialect]string{}
	for _, d := range p.Dialects {
		templates[d.Name] = ""
		if d.Template != nil {
			templates[d.Name] = d.Template.Text
		}
	}
	return templates
}

// checkForcedDialect refuses a dialect in the options that neither the linter nor the project has.
func (l *Linter) checkForcedDialect(p *project.Project) error {
	dialects := l.dialectsOf(p)
	if name := l.options.Dialect; name != "" && dialects.Find(name) == nil {
		return errUnknownDialect(string(name), dialects)
	}
	return nil
}

func errUnknownDialect(name string, known reader.Dialects) error {
	return fmt.Errorf("unknown dialect %q; write %s", name, prose.List(known.Names(), "or"))
}

// serving returns a project's rules, with the linter's own widened to the declared dialects. A team's rule runs just where it says.
func (l *Linter) serving(rules registry, dialects []*own.Dialect) registry {
	if len(dialects) == 0 {
		return rules
	}
	served := slices.Clone(rules)
	for i, rule := range rules {
		if l.rules.find(rule.Code) == nil {
			continue
		}
		widened := *rule
		widened.Dialects, widened.Except = slices.Clone(rule.Dialects), slices.Clone(rule.Except)
		for _, d := range dialects {
			widened.adopt(d)
		}
		served[i] = &widened
	}
	return served
}

// adopt has the rule treat a declared dialect as it treats their base. A rule for templates also takes one that has a template.
func (r *Rule) adopt(d *own.Dialect) {
	checksTemplate := d.Template != nil && r.HasTag(tag.Template)
	if !r.serves(d.Name) && (r.serves(own.Base) || checksTemplate) {
		r.Dialects = append(r.Dialects, d.Name)
	}
	for _, exception := range r.Except {
		if exception.Dialect == own.Base {
			exception.Dialect = d.Name
			r.Except = append(r.Except, exception)
		}
	}
	if checksTemplate {
		r.Except = append(r.Except, Exception{Dialect: d.Name, Severity: Error})
	}
}
