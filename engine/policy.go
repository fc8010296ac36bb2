package engine

import (
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file runs a policy's locked rules under the policy's own settings. Package config says when that is needed.

func (c *check) differingPolicies() []*project.Project {
	p := c.document.source.Project
	return slices.DeleteFunc(slices.Clone(p.AsPolicies), func(policy *project.Project) bool { return !p.DiffersFrom(policy.Config) })
}

// readUnder reads the document as a policy would have it.
func (c *check) readUnder(policy *project.Project) *Document {
	r, file := c.run, c.document.source
	// The policy has no way to read a file that only a dialect of the project's makes a handoff.
	isDeclared := c.document.Dialect != "" && r.loader.Dialects.Find(c.document.Dialect) == nil
	if !isDeclared || find.TakenBy(policy, r.view, r.loader.Dialects, file.Absolute) {
		file.Project = policy
	}
	document := r.load(file)
	document.source.Project, document.source.LockedOnly = policy, false
	return document
}

// policyTakes reports whether a file that the project's reading leaves out is a handoff to one of its policies.
func (c *check) policyTakes() bool {
	return slices.ContainsFunc(c.differingPolicies(), func(policy *project.Project) bool { return c.readUnder(policy).content().LeftOut == "" })
}

// enforce adds what a policy's locked rules find to the project's findings. Where both have one, it keeps the graver severity.
func (c *check) enforce(policy *project.Project, own []graded, result *FileResult) []graded {
	document, p := c.readUnder(policy), c.document.source.Project
	if document.Handoff == nil {
		return own
	}
	bound := c.run.newCheck(document)
	bound.policy, bound.ran = policy, c.ran
	locked := slices.DeleteFunc(slices.Clone(bound.plan.running), func(s *plannedRule) bool { return !policy.Locks(s.rule.Code) })
	for _, s := range locked {
		code := s.rule.Code
		yields := c.document.source.LockedOnly || p.YieldsTo(policy.Config, p.Rules.Find(code), c.document.Dialect, c.run.flags)
		if yields && policy.Root != p.Root {
			own = slices.DeleteFunc(own, func(f graded) bool { return f.planned.rule.Code == code })
		}
	}

	type identity struct {
		code string
		at   tree.Range
	}
	known := map[identity]int{}
	for i, f := range own {
		known[identity{f.planned.rule.Code, f.at}] = i
	}
	pass := bound.newPass()
	for _, f := range bound.runRules(pass, locked) {
		if i, ok := known[identity{f.planned.rule.Code, f.at}]; ok {
			own[i].severity = max(own[i].severity, f.severity)
			continue
		}
		// The project may have raised the rule.
		f.planned = c.plan.byCode[f.planned.rule.Code]
		if f.planned.Chosen && f.planned.IsUniform() {
			f.severity = max(f.severity, f.planned.Severity)
		}
		own = append(own, f)
	}
	result.agreeWith(pass, locked)
	return own
}

// agreeWith makes the file's age and tally those that the locked rules saw.
func (r *FileResult) agreeWith(pass *Pass, locked []*plannedRule) {
	for _, s := range locked {
		if s.rule.Needs == NeedsMaxAge && pass.Age.Freshness == handoff.Stale {
			r.Age = pass.Age
		}
		if s.rule.Needs == NeedsRepository && r.Verified == nil && pass.Verification != nil {
			r.Verified = pass.Verification.Tally()
		}
	}
}
