package engine

import (
	"cmp"
	"fmt"
	"sync"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/internal/declared"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/script"
	"github.com/handofflint/handofflint/engine/tree"
)

// withCustomRules returns the linter's rules and those that a project declares or scripts.
func (l *Linter) withCustomRules(p *project.Project) (rules registry, err error) {
	rules = l.rules
	add := func(rule *Rule) error {
		rule.Example.Given.Dialects = l.fixtureDialects(p, rule)
		rules, err = rules.with(l.dialectsOf(p).Names(), rule)
		return err
	}
	for _, declaration := range p.Declared {
		if err := add(declaredRule(declaration)); err != nil {
			return nil, declaration.Layer.Errorf(declaration.Code.Range, "%v", err)
		}
	}
	for _, s := range p.Scripts {
		if err := add(scriptedRule(s)); err != nil {
			return nil, fmt.Errorf("%s:1:1: %w (a script's name is its code)", s.Name, err)
		}
	}
	return rules, nil
}

func declaredRule(d *declared.Rule) *Rule {
	severity, _ := ParseSeverity(d.Severity) // checked when it was read; none gives the default
	return &Rule{
		Code: d.Code.Text, Summary: d.Summary, Why: d.Why, Severity: severity, Dialects: d.Dialects, Tags: d.Tags, URL: d.URL,
		Check: func(pass *Pass) {
			document := declared.Document{File: pass.File, Model: pass.Handoff, ProjectPath: pass.Document.ProjectPath}
			d.Check(document, func(node *tree.Node, message string, fix []tree.Edit) {
				pass.Emit(Diagnostic{Node: node, Message: message, Fix: fix})
			})
		},
	}
}

func scriptedRule(s *script.Script) *Rule {
	severity, _ := ParseSeverity(s.Severity) // checked when it was read; none gives the default
	rule := &Rule{
		Code: s.Code, Summary: cmp.Or(s.Summary, "The script "+s.Code+" finds no fault"),
		Why: s.Why, Severity: severity, Dialects: s.Dialects, Tags: s.Tags, URL: s.URL,
	}
	switch s.Needs {
	case script.NeedsAsOf:
		rule.Needs = NeedsAsOf
	case script.NeedsVerify:
		rule.Needs = NeedsRepository
	}
	readers := make([]func(*Pass) starlark.Value, len(s.Options))
	for i, option := range s.Options {
		readers[i] = addOption(rule, option)
	}
	rule.Check = func(pass *Pass) {
		run, document := pass.check.run, pass.Document
		around := sync.OnceValue(func() *surroundings { return run.surroundingsOf(document) })
		input := script.Input{
			Document: document.forScripts(),
			Read:     func(path string) (string, bool) { return around().read(path) },
			Handoffs: func() (*script.Handoffs, error) { return around().scriptViews() },
			Strict:   pass.Strict, AsOf: pass.AsOf, Repository: pass.Repository,
			Age: script.Age{Freshness: string(pass.Age.Freshness), Hours: pass.Age.Hours, MaxHours: pass.Age.MaxHours},
		}
		if pass.check.screening {
			input.Handoffs = func() (*script.Handoffs, error) { return script.Share(nil), nil }
		}
		if pass.Verification != nil {
			input.Verification, input.Currency = claimsFact.Of(pass), pass.Currency()
		}
		for _, read := range readers {
			input.Options = append(input.Options, read(pass))
		}
		patience := run.patience.Get(s, func() *script.Patience { return &script.Patience{} })
		findings, err := s.Check(run.view.Context, input, patience)
		if pass.Fail(err) {
			return
		}
		for _, finding := range findings {
			pass.Emit(Diagnostic{Node: finding.Node, Message: finding.Message, Guess: finding.Guess, Fix: finding.Fix})
		}
	}
	return rule
}

func (d *Document) forScripts() script.Document {
	return script.Document{Path: d.Path, ProjectPath: d.ProjectPath, File: d.File, Handoff: d.Handoff, Citations: d.Citations}
}

// addOption gives a rule a script's option, and returns how to read its value.
func addOption(rule *Rule, declared script.Option) func(*Pass) starlark.Value {
	switch preset := declared.Default.(type) {
	case starlark.Bool:
		option := typedOption(rule, declared, bool(preset))
		return func(pass *Pass) starlark.Value { return starlark.Bool(option.Of(pass)) }
	case *starlark.List:
		return addListOption(rule, declared, preset)
	case starlark.String:
		option := typedOption(rule, declared, string(preset))
		return func(pass *Pass) starlark.Value { return starlark.String(option.Of(pass)) }
	}
	number, _ := starlark.AsInt32(declared.Default) // checked when it was read
	option := typedOption(rule, declared, number)
	return func(pass *Pass) starlark.Value { return starlark.MakeInt(option.Of(pass)) }
}

func addListOption(rule *Rule, declared script.Option, preset *starlark.List) func(*Pass) starlark.Value {
	option := &ListOption{Name: declared.Name, Doc: declared.Doc}
	for element := range preset.Elements() {
		entry, _ := starlark.AsString(element) // checked when it was read
		option.Default = append(option.Default, entry)
	}
	rule.Options = append(rule.Options, option)
	return func(pass *Pass) starlark.Value {
		var entries []starlark.Value
		for _, entry := range option.Of(pass) {
			entries = append(entries, starlark.String(entry))
		}
		return starlark.NewList(entries)
	}
}

func typedOption[T int | bool | string](rule *Rule, declared script.Option, preset T) *Option[T] {
	option := &Option[T]{Name: declared.Name, Doc: declared.Doc, Default: preset}
	rule.Options = append(rule.Options, option)
	return option
}
