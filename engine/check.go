package engine

import (
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

// check is the work on one document.
type check struct {
	run      *run
	target   *target
	document *Document
	plan     *plan
	failure  error // of the rule that is running

	// unlisted counts, by severity, the findings that were only counted.
	unlisted [Never]int

	// gaps holds the rules that git could not answer.
	gaps []gap

	previous     *Document
	previousRead bool
	comments     []Suppression
	suppressed   map[string]bool // the codes that the comments name
	trying       bool            // a rule is running only to judge a suppression
}

func (r *run) checkOne(t *target, result *FileResult) {
	l := r.linter
	overrides, dialect := l.overridesFor(t)
	document := t.load(dialect)
	*result = FileResult{File: t.path, Dialect: document.Dialect, Age: Age{Freshness: NotEvaluated}, Reason: t.reason}
	if result.leftOut = ruledOut(t, document); result.leftOut != "" && result.leftOut != doubtfulTask {
		return
	} else if result.leftOut == doubtfulTask {
		document, result.Dialect = t.load(handoff.DialectTask), handoff.DialectTask
	}
	c := &check{run: r, target: t, document: document}
	var found []found
	if document.Handoff != nil {
		c.plan = l.planFor(t.profile, planKey{document.Dialect, overrides, t.lockedOnly})
		pass := c.newPass()
		found = c.runRules(pass)
		result.Age, result.Found, result.Tracker = pass.Age, conceptsOf(document.Handoff), trackerOf(pass)
		if pass.Verification != nil {
			result.Verified = pass.Verification.tally()
		}
	}
	c.finish(append(found, c.inputError()...), result)
	if t.lockedOnly && len(result.Findings) == 0 {
		result.leftOut = t.reason
	}
	if l.options.Visit != nil && result.leftOut == "" {
		l.options.Visit(document, result)
	}
}

func (c *check) inputError() []found {
	file := c.document.File
	if file.Fault == nil || c.target.lockedOnly {
		return nil
	}
	// In the routed dialect an open frontmatter has a code of its own.
	if front := file.Frontmatter; front != nil && front.Unclosed && c.plan != nil &&
		slices.ContainsFunc(c.plan.running, func(s *step) bool { return s.rule.Code == "missing_frontmatter" && s.severity == Error }) {
		return nil
	}
	return []found{{Diagnostic{Message: file.Fault.Message, Fix: file.Fault.Edits}, InputError, Error, file.Clamp(file.Fault.Range)}}
}

func (c *check) newPass() *Pass {
	options, document, p := &c.run.linter.options, c.document, c.target.profile
	pass := &Pass{
		Document: document, Handoff: document.Handoff, File: document.File, Strict: p.strict,
		AsOf: options.AsOf, Age: c.age(), TrackerComments: options.TrackerComments, check: c,
	}
	if p.verify || options.Resuming && c.run.inRepository(document) {
		pass.Repository, pass.Verification = c.run.verify(document)
	}
	return pass
}

func (c *check) age() Age {
	const packetHours = 48
	options, document, limit := &c.run.linter.options, c.document, c.target.profile.maxAge
	if options.Resuming && limit == nil && document.Dialect == handoff.DialectPacket {
		limit = Hours(packetHours)
	}
	updated := document.Handoff.Updated
	noObject := document.File.Syntax != tree.Markdown && document.File.Root.Kind != tree.Object
	if options.AsOf == nil || noObject || options.Resuming && limit == nil && !updated.Valid {
		return Age{Freshness: NotEvaluated}
	}
	return ageOf(updated, *options.AsOf, limit)
}

func (c *check) runRules(pass *Pass) []found {
	if c.comments = readSuppressions(c.document.File); len(c.comments) > 0 {
		c.suppressed = map[string]bool{}
	}
	for _, comment := range c.comments {
		c.suppressed[comment.Code] = true
	}
	for _, step := range c.plan.running {
		before := len(pass.found)
		pass.run(step)
		for i := before; i < len(pass.found) && len(step.places) > 0; i++ {
			if f := &pass.found[i]; f.code != RuleError {
				f.severity = step.severityAt(f)
			}
		}
	}
	pass.recordGaps()
	silenced := c.silenced()
	return slices.DeleteFunc(pass.found, func(f found) bool { return f.severity == Off || silenced(&f) })
}
