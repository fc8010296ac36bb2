package engine

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/declared"
	"github.com/handofflint/handofflint/engine/internal/script"
	"github.com/handofflint/handofflint/engine/tree"
)

// withCustomRules returns the linter's rules and those that a project declares or scripts.
func (l *Linter) withCustomRules(root string, layers []*config.Layer) (registry, error) {
	rules := l.rules
	for _, layer := range layers {
		for _, entry := range layer.Custom {
			declaration, err := declared.Read(layer, entry)
			if err != nil {
				return nil, err
			}
			if rules, err = rules.with(config.Dialects(), declaredRule(declaration)); err != nil {
				return nil, layer.Errorf(declaration.Code.Range, "%v", err)
			}
		}
		for _, named := range layer.Scripts {
			// A mistyped folder would otherwise leave its rules out in silence.
			if folder := layer.Resolve(named.Text); folder != layer.Resolve(config.DefaultScripts) && !config.Exists(folder) {
				return nil, layer.Errorf(named.Range, "there is no folder %q; create it, or mend the name", named.Text)
			}
		}
	}
	for _, folder := range scriptFolders(root, layers) {
		scripts, err := script.Load(folder, l.display)
		if err != nil {
			return nil, err
		}
		for _, s := range scripts {
			if rules, err = rules.with(config.Dialects(), scriptedRule(s)); err != nil {
				return nil, fmt.Errorf("%s:1:1: %w (a script's name is its code)", s.Name, err)
			}
		}
	}
	return rules, nil
}

func declaredRule(d *declared.Rule) *Rule {
	severity, _ := ParseSeverity(d.Severity) // checked when it was read; none gives the default
	return &Rule{
		Code: d.Code.Text, Summary: d.Summary, Why: d.Why, Severity: severity, Dialects: d.Dialects, Tags: d.Tags, URL: d.URL,
		Check: func(pass *Pass) {
			d.Check(pass.File, pass.Handoff, func(node *tree.Node, message string) { pass.Emit(Diagnostic{Node: node, Message: message}) })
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
		input := script.Input{
			Path: pass.Document.Path, File: pass.File, Handoff: pass.Handoff, Citations: pass.Document.Citations,
			Strict: pass.Strict, AsOf: pass.AsOf, Repository: pass.Repository, Verification: scriptVerification(pass.Verification),
			Age: script.Age{Freshness: string(pass.Age.Freshness), Hours: pass.Age.Hours, MaxHours: pass.Age.MaxHours},
		}
		for _, read := range readers {
			input.Options = append(input.Options, read(pass))
		}
		findings, err := s.Check(input, memoize(&pass.check.run.scripts, s, func() *script.Patience { return &script.Patience{} }))
		if pass.Fail(err) {
			return
		}
		for _, finding := range findings {
			pass.Emit(Diagnostic{Node: finding.Node, Message: finding.Message, Guess: finding.Guess})
		}
	}
	return rule
}

// addOption gives a rule a script's option, and returns how to read its value.
func addOption(rule *Rule, declared script.Option) func(*Pass) starlark.Value {
	switch preset := declared.Default.(type) {
	case starlark.Bool:
		option := typedOption(rule, declared, bool(preset))
		return func(pass *Pass) starlark.Value { return starlark.Bool(option.Of(pass)) }
	case starlark.String:
		option := typedOption(rule, declared, string(preset))
		return func(pass *Pass) starlark.Value { return starlark.String(option.Of(pass)) }
	}
	number, _ := starlark.AsInt32(declared.Default) // checked when it was read
	option := typedOption(rule, declared, number)
	return func(pass *Pass) starlark.Value { return starlark.MakeInt(option.Of(pass)) }
}

func typedOption[T int | bool | string](rule *Rule, declared script.Option, preset T) *Option[T] {
	option := &Option[T]{Name: declared.Name, Doc: declared.Doc, Default: preset}
	rule.Options = append(rule.Options, option)
	return option
}

func scriptVerification(v *Verification) *script.Verification {
	if v == nil {
		return nil
	}
	shown := &script.Verification{Unavailable: v.Unavailable, Path: v.Path, State: v.State}
	for _, claim := range v.Claims {
		shown.Claims = append(shown.Claims, script.Claim{
			Citation: claim.Citation, Outcome: string(claim.Outcome), Reason: claim.Reason,
			Target: claim.Target, State: claim.State, Lines: claim.Lines,
		})
	}
	return shown
}
