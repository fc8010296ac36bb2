package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/baseline"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

// check is the work on one document.
type check struct {
	run      *run
	document *Document
	plan     *plan
	terms    Terms
	// policy is set where the document was read for that policy's locked rules.
	policy *project.Project

	facts    map[anyFact]anyAnswer
	previous func() (*Document, error)
	comments []baseline.Comment
	// computing is the innermost fact that is being computed, or nil.
	computing anyFact
	// failure is that of the rule that is running.
	failure error
	// ran says of each rule whether it did its work. A project and its policies have their rules in the same order.
	ran []bool
	// excused holds the findings of watched rules that a setting or the baseline hides.
	excused []graded

	// trying is set while a rule runs only to tell whether a comment that silences it is of use.
	trying bool
	// screening is set while rules run only to find what must be hidden. They then see no other document, and no repository.
	screening bool
}

func (r *run) newCheck(document *Document) *check {
	c := &check{run: r, document: document, plan: r.planFor(document.source, document.Dialect)}
	c.facts, c.ran = map[anyFact]anyAnswer{}, make([]bool, len(c.plan.rules))
	for _, premise := range r.options.Premises {
		c.facts[premise.fact] = premise.answer
	}
	c.terms = Terms{Verify: c.plan.Verify, Currency: r.options.Currency && document.InRepository(), MaxAgeHours: c.plan.MaxAgeHours}
	if r.request.Adjust != nil {
		r.request.Adjust(document, &c.terms)
	}
	return c
}

// perform runs the rules, and returns the result with the document that it speaks of.
func (c *check) perform() (*Document, FileResult) {
	r, document := c.run, c.document
	result := FileResult{
		File: document.Path, Repository: r.view.RepositoryName(document.source.Absolute), Dialect: document.Dialect,
		Age: handoff.Age{Freshness: handoff.NotEvaluated}, Reason: document.source.Reason, StandsIn: document.source.StandsIn,
	}
	var all []graded
	if document.Handoff == nil {
		c.watchName()
	} else {
		pass := c.newPass()
		all = c.runRules(pass, c.plan.running)
		// A rule that asks git, or looks at other documents, finds its secrets only now.
		if hidden := r.withoutSecrets(document, all); hidden != document {
			return r.newCheck(hidden).perform()
		}
		result.describe(pass)
	}
	for _, policy := range c.differingPolicies() {
		all = c.enforce(policy, all, &result)
	}
	c.finish(c.withInputError(all), &result)
	// Without the configuration, an unknown code may be one of its rules.
	knowsAll := (r.options.FindConfig || r.options.ConfigFile != "") && document.Handoff != nil
	ran, known := c.ran, c.plan.byCode
	result.absolute = document.source.Absolute
	result.couldFind = func(code string) bool {
		if planned := known[code]; planned != nil {
			return ran[planned.index]
		}
		return knowsAll
	}
	return document, result
}

func (c *check) newPass() *Pass {
	document, asOf := c.document, c.run.options.AsOf
	pass := &Pass{
		Document: document, Handoff: document.Handoff, File: document.File, Strict: c.plan.Strict,
		AsOf: asOf, Age: handoff.Age{Freshness: handoff.NotEvaluated}, check: c,
	}
	updated := document.Handoff.Updated
	hasKeys := document.File.Syntax == tree.Markdown || document.File.Root.Kind == tree.Object
	if asOf != nil && hasKeys && (updated.Valid || !c.terms.TimeOptional) {
		pass.Age = updated.AgeAt(*asOf, c.terms.MaxAgeHours)
	}
	if c.terms.Verify && !c.screening {
		pass.verify()
	}
	return pass
}

// runRules returns the findings that neither a setting nor a comment has silenced.
func (c *check) runRules(pass *Pass, rules []*plannedRule) []graded {
	broken := c.plan.byCode[RuleError]
	if c.failure != nil {
		pass.record(broken, Error, Diagnostic{Message: c.failure.Error()})
	}
	c.comments = baseline.ReadComments(c.document.File)
	// unanswered holds the codes of the rules that git could not answer, by the reason.
	unanswered := map[string][]string{}
	for _, planned := range rules {
		if c.run.view.Context.Err() != nil {
			return nil
		}
		first := len(pass.found)
		err := pass.run(planned)
		c.regrade(pass.found[first:])
		if errors.Is(err, repo.ErrUnanswered) && c.plan.gaps != nil {
			unanswered[err.Error()] = append(unanswered[err.Error()], planned.rule.Code)
		} else if err != nil {
			pass.record(broken, Error, Diagnostic{Message: fmt.Sprintf("the rule %s failed: %v", planned.rule.Code, err)})
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(unanswered)) {
		// A run that is limited to a few rules still hears that one of them was stopped.
		if gaps := c.plan.gaps; gaps.On || len(c.run.flags.Only) > 0 {
			message := fmt.Sprintf("%s could not be checked: %s", prose.List(unanswered[reason], "and"), reason)
			pass.record(gaps, gaps.Severity, Diagnostic{Message: message})
		}
	}
	silences := baseline.SilencesOf(c.comments)
	return slices.DeleteFunc(pass.found, func(f graded) bool {
		maySilence := len(silences) > 0 && !f.planned.Locked && !f.planned.watched
		return f.severity == Off || maySilence && silences.Cover(f.planned.rule.Code, c.document.File.Position(f.at.Start).Line)
	})
}

// run runs one rule, if it has what it needs. If it fails or panics, what it reported is taken back.
func (p *Pass) run(planned *plannedRule) (failure error) {
	c, first := p.check, len(p.found)
	p.planned, c.failure = planned, nil
	defer func() {
		if cause := recover(); cause != nil {
			c.failure = fmt.Errorf("it panicked: %v", cause)
		}
		failure, c.failure = c.failure, nil
		if failure != nil {
			p.found, c.ran[planned.index] = p.found[:first], false
		}
	}()
	if planned.verifies && p.Verification == nil && !c.screening {
		p.verify()
		defer func() { p.Verification, p.Repository = nil, nil }()
	}
	// Looking for what a rule needs can fail too, and that counts against the rule.
	if !p.offers(planned.rule.Needs) {
		// Nothing is lacking where the document has no earlier version.
		c.ran[planned.index] = planned.rule.Needs == NeedsPrevious && p.Repository != nil
		return nil
	}
	// A trial's findings are not reported, so it does not count as a run.
	c.ran[planned.index] = c.ran[planned.index] || !c.trying
	if p.replay() {
		return nil
	}
	if fault, ok := planned.rule.nameFault(p.Document.Path); ok {
		p.Emit(fault)
	}
	planned.rule.Check(p)
	return nil
}

func (p *Pass) offers(need Need) bool {
	switch need {
	case "":
		return true
	case NeedsAsOf:
		return p.AsOf != nil
	case NeedsMaxAge:
		return p.AsOf != nil && p.check.terms.MaxAgeHours != nil
	case NeedsVerify:
		return p.Verification != nil
	case NeedsRepository:
		return p.Repository != nil
	case NeedsPrevious:
		return (p.PreviousIsNamed() || p.Repository != nil) && p.Previous() != nil
	}
	return slices.Contains(p.check.terms.Offers, need)
}

// regrade gives findings the severities that the settings have for their places.
func (c *check) regrade(findings []graded) {
	for i, f := range findings {
		findings[i].severity = f.planned.SeverityAt(f.Node, f.severity)
		if findings[i].severity == Off && f.planned.watched {
			c.excused = append(c.excused, f)
		}
	}
}

// withInputError adds the file's own fault, unless a rule has reported it under a code of its own.
func (c *check) withInputError(all []graded) []graded {
	file := c.document.File
	isTold := slices.ContainsFunc(all, func(f graded) bool { return f.IsFault && f.severity == Error })
	if file.Fault == nil || c.document.source.LockedOnly || isTold {
		return all
	}
	fault := Diagnostic{Message: file.Fault.Message, Fix: file.Fault.Edits}
	return append(all, graded{fault, c.plan.byCode[InputError], Error, file.Clamp(file.Fault.Range)})
}

// watchName asks the watched rules about the path of an unreadable file. The file
// fails as it is, so their findings are excused; but the caller may be about to print its name.
func (c *check) watchName() {
	for _, planned := range c.plan.rules {
		if !planned.watched {
			continue
		}
		if fault, ok := planned.rule.nameFault(c.document.Path); ok {
			c.excused = append(c.excused, graded{Diagnostic: fault, planned: planned, severity: planned.Severity})
		}
	}
}

// nameFault returns what a rule says of a file's path, if it has anything to say.
func (r *Rule) nameFault(path string) (fault Diagnostic, ok bool) {
	if r.CheckName == nil {
		return fault, false
	}
	// A name that could not be checked is not taken for a harmless one.
	defer func() {
		if recover() != nil {
			fault, ok = Diagnostic{Message: "the rule panicked on the name of this file", Tags: []string{tag.Name}}, true
		}
	}()
	message := r.CheckName(path)
	return Diagnostic{Message: message, Tags: []string{tag.Name}}, message != ""
}
