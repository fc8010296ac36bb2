package engine

import (
	"slices"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/search"
)

// lock is the sum of the locks on one code.
type lock struct {
	// source is the position of the first.
	source         string
	allowsBaseline bool
}

// policy is a file that locks rules, as a project that it binds sees it.
type policy struct {
	// The profile has the policy's settings, and the project's rules.
	*profile
	// apart says that the locked rules might see a document differently under the project's settings,
	// so that they have to run under the policy's too.
	apart bool
	// above marks the policy of a folder further up.
	above bool
	// reshaped says that the project has settings of its own for what rules see.
	reshaped bool
}

// bind gives a profile its locks and policies.
func (l *Linter) bind(p *profile) {
	p.locks = map[string]lock{}
	for _, locking := range p.Binding() {
		for _, entry := range locking.Locks() {
			sum, known := p.locks[entry.Code.Text]
			if !known {
				sum = lock{source: locking.Top().Position(entry.Code.Range), allowsBaseline: true}
			}
			sum.allowsBaseline = sum.allowsBaseline && entry.AllowsBaseline
			p.locks[entry.Code.Text] = sum
		}
	}
	for _, locking := range p.Policies {
		beyond := p.Beyond(locking)
		reshaped := slices.ContainsFunc(beyond, (*config.Layer).ShapesRules)
		above := locking.Root != p.Root
		view := l.profileOf(locking, p.rules)
		view.locks = p.locks
		p.policies = append(p.policies, policy{
			profile:  view,
			apart:    above || reshaped || locksAgain(beyond, locking),
			above:    above,
			reshaped: reshaped,
		})
	}
}

// locksAgain reports whether a layer locks one of a policy's rules, perhaps with laxer options.
func locksAgain(layers []*config.Layer, locking *project.Project) bool {
	return slices.ContainsFunc(layers, func(layer *config.Layer) bool {
		return slices.ContainsFunc(layer.Locked, func(entry config.Lock) bool { return locking.Locking(entry.Code.Text) })
	})
}

func (p *profile) isLocked(code string) bool {
	_, locked := p.locks[code]
	return locked || isEngineCode(code)
}

func (p *profile) allowsBaseline(code string) bool {
	return !isEngineCode(code) && (!p.isLocked(code) || p.locks[code].allowsBaseline)
}

// withLockedRules adds the rules that a folder further up locks. One of the same code cannot take their place.
func (r registry) withLockedRules(outer *profile) registry {
	rules := slices.DeleteFunc(slices.Clone(r), func(rule *Rule) bool { return outer.isLocked(rule.Code) })
	for _, rule := range outer.rules {
		if outer.isLocked(rule.Code) {
			rules = append(rules, rule)
		}
	}
	slices.SortFunc(rules, byCode)
	return rules
}

// under returns a check of the same file, read as a policy would have it.
func (c *check) under(locking policy) *check {
	file := *c.file
	if !c.isOwnFormat(locking) {
		file.Project = locking.Project
	}
	document := c.run.load(&file)
	document.policy = locking.Project
	return &check{run: c.run, file: &file, profile: locking.profile, document: document}
}

// isOwnFormat reports a file that only a dialect of the project's makes a handoff. The policy has no way to read it.
func (c *check) isOwnFormat(locking policy) bool {
	isDeclared := c.document.Dialect != "" && c.run.dialects.Find(c.document.Dialect) == nil
	if !isDeclared {
		return false
	}
	policys := search.Search{View: c.run.view, Dialects: c.run.dialects}
	policys.ProjectOf = func(string) (*project.Project, error) { return locking.Project, nil }
	_, taken, _ := policys.Consider(c.file.Absolute) // only finding the project can fail
	return !taken
}

// policyTakes reports whether a file that the project's reading leaves out is a handoff to one of its policies.
func (c *check) policyTakes() bool {
	return slices.ContainsFunc(c.profile.policies, func(locking policy) bool {
		return locking.apart && c.under(locking).settle().LeftOut == ""
	})
}

// enforce adds what the locked rules find under their policies' own settings.
func (c *check) enforce(all []found, result *FileResult) []found {
	for _, locking := range c.profile.policies {
		if !locking.apart {
			continue
		}
		bound := c.under(locking)
		if bound.document.Handoff == nil {
			continue
		}
		bound.plan = c.run.planFor(locking.profile, planKey{dialect: bound.document.Dialect, overrides: c.run.overridesFor(bound.file)})
		bound.plan = bound.plan.narrowed(locking.Locking)
		if locking.above {
			all = slices.DeleteFunc(all, func(f found) bool { return bound.plan.runs(f.code) && !c.hasOwnSay(locking, f.code) })
		}
		pass := bound.newPass()
		bound.ran = c.ran
		all = c.merge(all, bound.runRules(pass))
		bound.describeNeeds(pass, result)
	}
	return all
}

// hasOwnSay reports whether a configuration further down wants a locked rule run on its own reading of the file.
// It lacks the policy's dialects and vocabulary, so that reading would otherwise blame sound files.
func (c *check) hasOwnSay(locking policy, code string) bool {
	if !locking.reshaped || c.file.LockedOnly {
		return false
	}
	return c.run.unboundStep(c.profile.rules.find(code), c.profile.Project, planKey{dialect: c.document.Dialect}).on
}

// merge adds a policy's findings to the project's. Where both have one, it keeps the graver severity.
func (c *check) merge(own, policys []found) []found {
	type identity struct {
		code       string
		start, end int
	}
	known := map[identity]int{}
	for i, f := range own {
		known[identity{f.code, f.at.Start, f.at.End}] = i
	}
	for _, f := range policys {
		if i, ok := known[identity{f.code, f.at.Start, f.at.End}]; ok {
			own[i].severity = max(own[i].severity, f.severity)
			continue
		}
		f.severity = max(f.severity, c.raisedTo(f.code))
		own = append(own, f)
	}
	return own
}

// raisedTo returns the severity that the project's settings name for a rule, or zero.
func (c *check) raisedTo(code string) Severity {
	if c.plan == nil {
		return 0
	}
	named := c.plan.find(func(rule *Rule) bool { return rule.Code == code })
	if !named.chosen || len(named.places) > 0 {
		return 0
	}
	return named.severity
}

// describeNeeds makes the file's age and tally agree with what the locked rules found.
func (c *check) describeNeeds(pass *Pass, result *FileResult) {
	for _, s := range c.plan.running {
		if s.rule.Needs == NeedsMaxAge && pass.Age.Freshness == Stale {
			result.Age = pass.Age
		}
		if s.rule.Needs == NeedsRepository && result.Verified == nil && pass.Verification != nil {
			result.Verified = pass.Verification.tally()
		}
	}
}

// failOn returns the least severity at which a rule's finding fails its file.
func (p *profile) failOn(code string) Severity {
	least := p.threshold
	for _, locking := range p.policies {
		if locking.Locking(code) {
			least = min(least, locking.threshold)
		}
	}
	return least
}
