package engine

import (
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/tag"
)

// plan says which rules run on one kind of file, and how.
type plan struct {
	*config.Settings
	// rules holds every rule, on or off, sorted by code.
	rules  []*plannedRule
	byCode map[string]*plannedRule
	// running holds those that run, and screening those that find secrets, on or off.
	running, screening []*plannedRule
	// gaps is the rule that says what could not be checked, or nil.
	gaps *plannedRule
}

// plannedRule is a rule with its settings.
type plannedRule struct {
	rule  *Rule
	index int // in the plan's rules
	*config.RuleSettings
	// applies says that the rule has something to check in the file's dialect.
	applies bool
	// watched says that it has one of the tags in [Request.Watch].
	watched bool
	// verifies says that it gets the repository even in a run that does not verify.
	verifies bool
}

// planKey holds all that a plan depends on, so that like files share one.
type planKey struct {
	project    *project.Project
	kind       string
	dialect    handoff.Dialect
	lockedOnly bool
}

func (r *run) planFor(file find.File, dialect handoff.Dialect) *plan {
	p := file.Project
	return r.plans.Get(planKey{p, p.KindOf(file.Absolute), dialect, file.LockedOnly}, func() *plan {
		made := &plan{Settings: p.For(config.File{Path: file.Absolute, Dialect: dialect}, p.Rules, r.flags), byCode: map[string]*plannedRule{}}
		for i := range p.Rules {
			rule := r.ruleIn(p, &p.Rules[i])
			made.add(&plannedRule{
				rule: rule, index: i, RuleSettings: &made.Rules[i],
				applies: rule.Check != nil && p.Rules[i].Serves(dialect), watched: slices.ContainsFunc(r.request.Watch, rule.HasTag),
			}, file.LockedOnly)
		}
		made.supplyGit(r.options.Previous != "")
		return made
	})
}

func (p *plan) add(s *plannedRule, lockedOnly bool) {
	p.rules, p.byCode[s.rule.Code] = append(p.rules, s), s
	if p.gaps == nil && s.rule.HasTag(tag.Unchecked) {
		p.gaps = s
	}
	// In an excluded file only the locked rules count, but a watched one must still be heard.
	barred := lockedOnly && !s.Locked
	if barred && s.watched {
		s.RuleSettings = &config.RuleSettings{Severity: s.Severity, Options: s.Options}
	}
	if s.applies && (s.watched || !barred && (s.On || !s.IsUniform())) {
		p.running = append(p.running, s)
	}
	if s.applies && s.rule.HasTag(tag.Secret) {
		p.screening = append(p.screening, s)
	}
}

// supplyGit gives the repository to the rules that a lock or a flag insists on, so that no check passes
// because they did not run. The rule that says what could not be checked then gets it too.
func (p *plan) supplyGit(hasPrevious bool) {
	for _, s := range p.running {
		needs := s.rule.Needs
		if s.Insisted && (needs == NeedsVerify || needs == NeedsRepository || needs == NeedsPrevious && !hasPrevious) {
			s.verifies = true
			if p.gaps != nil {
				p.gaps.verifies = true
			}
		}
	}
}

// ruleIn returns one of a project's rules. One of the program's may serve more dialects there.
func (l *Linter) ruleIn(p *project.Project, setting *config.Rule) *Rule {
	if own := p.Custom[setting.Code]; own != nil {
		return customRule(own)
	}
	rule := l.rules[setting.Code]
	if len(setting.Dialects) == len(rule.Dialects) && len(setting.Except) == len(rule.Except) {
		return rule
	}
	widened := *rule
	widened.Dialects, widened.Except = setting.Dialects, setting.Except
	return &widened
}

// customRule makes a declared rule or a script a rule like any other.
func customRule(own *custom.Rule) *Rule {
	rule := &Rule{
		Code: own.Code, Summary: own.Summary, Why: own.Why, Severity: own.Severity, Dialects: own.Dialects, Tags: own.Tags, URL: own.URL,
		Needs: map[custom.Need]Need{custom.NeedsAsOf: NeedsAsOf, custom.NeedsVerify: NeedsRepository}[own.Needs], Caveat: own.Caveat,
	}
	for _, option := range own.Options {
		rule.Options = append(rule.Options, scriptOption(option))
	}
	rule.Check = func(pass *Pass) {
		r := pass.check.run
		check := r.started.Get(own, func() custom.Check { return own.Start(r.view.Context) })
		diagnostics, err := check(custom.Input{
			Document: pass.Document.forCustom(), Read: pass.ReadFile, Options: pass.planned.Options, Strict: pass.Strict,
			AsOf: pass.AsOf, Age: pass.Age, Repository: pass.Repository, Verification: pass.Verification, Currency: pass.Currency(),
			Project: func() (*custom.Project, error) {
				all := pass.check.projectHandoffs()
				return &all.forCustom, all.err
			},
		})
		pass.Fail(err)
		for _, d := range diagnostics {
			pass.Emit(Diagnostic{Node: d.Node, Message: d.Message, Guess: d.Guess, Fix: d.Fix})
		}
	}
	return rule
}
