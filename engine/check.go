package engine

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/internal/suppress"
	"github.com/handofflint/handofflint/engine/tree"
)

// check is the work on one document.
type check struct {
	run      *run
	file     *search.File
	profile  *profile
	document *Document
	plan     *plan
	maxAge   *AgeLimit
	// baseline is nil where none applies. With one, and where one may be written, ran holds the codes of the rules that got to run.
	baseline *ledger
	ran      map[string]bool

	previous func() (*Document, error)
	facts    map[anyFact]anyAnswer
	// computing is the innermost fact that is being computed, or nil.
	computing anyFact
	// failure is that of the rule that is running.
	failure error
	// gaps holds the rules that git could not answer.
	gaps []gap
	// unlisted counts, by severity, the findings that were only counted.
	unlisted [Never]int
	// excused holds the findings of watched rules that a setting has turned off.
	excused []found

	comments []suppress.Comment
	// commented holds the codes that the comments name.
	commented map[string]bool
	// trying is set while a rule runs only to judge a comment.
	trying bool
	// screening is set while rules run only to find what must be hidden. They then see no other document, and no repository.
	screening bool
}

func (r *run) checkOne(file *search.File, result *FileResult) {
	c := r.newCheck(file, r.load(file))
	content := c.settle()
	if content.LeftOut != "" && !c.policyTakes() {
		*result = FileResult{File: file.Path, content: content}
		return
	}
	file.LockedOnly = file.LockedOnly || content.LeftOut != ""
	c.perform(result)
}

func (r *run) newCheck(file *search.File, document *Document) *check {
	c := &check{run: r, file: file, profile: r.profiles.byProject[file.Project], document: document}
	c.baseline = r.ledgerOf[c.profile]
	if c.baseline != nil || r.options.ListAll {
		c.ran = map[string]bool{}
	}
	return c
}

func (c *check) settle() search.Finding {
	return c.file.Doubt.Settle(c.document.File, c.document.Dialect, c.document.Handoff)
}

func (c *check) perform(result *FileResult) {
	r, file, document := c.run, c.file, c.document
	*result = FileResult{File: file.Path, Dialect: document.Dialect, Age: Age{Freshness: NotEvaluated}, Reason: file.Reason}
	result.Repository = r.view.RepositoryName(file.Absolute)
	var all []found
	if document.Handoff != nil {
		c.plan = r.planFor(c.profile, planKey{document.Dialect, r.overridesFor(file), file.LockedOnly})
		pass := c.newPass()
		all = c.runRules(pass)
		// A rule that asks git, or looks at other documents, finds its secrets only now.
		if hidden := c.without(all); hidden != document {
			r.newCheck(file, hidden).perform(result)
			return
		}
		describe(pass, result)
	} else {
		c.watchName()
	}
	c.finish(c.withInputError(c.enforce(all, result)), result)
	c.noteJudged(result)
	if file.LockedOnly && len(result.Findings) == 0 {
		result.content.LeftOut = file.Reason
		return
	}
	if r.options.Visit != nil {
		r.options.Visit(document, result)
	}
}

// describe notes what is known of a readable document, besides its findings.
func describe(pass *Pass, result *FileResult) {
	result.Age = pass.Age
	result.Found = conceptsOf(pass.Handoff)
	result.Tracker = trackerOf(pass)
	if pass.check.run.options.Gists {
		result.Gist = gistOf(pass.Handoff)
	}
	if pass.Verification != nil {
		result.Verified = pass.Verification.tally()
		for _, claim := range pass.Verification.Claims {
			if claim.Outcome == Failed {
				result.FailedClaims = append(result.FailedClaims, strings.Clone(claim.Text))
			}
		}
	}
	if pass.Verification != nil || pass.check.run.options.Currency && pass.check.inRepository() {
		result.Currency = currencyFact.Of(pass)
	}
}

// withInputError adds the file's own fault, unless a rule has reported it under a code of its own.
func (c *check) withInputError(all []found) []found {
	file := c.document.File
	if file.Fault == nil || c.file.LockedOnly {
		return all
	}
	if slices.ContainsFunc(all, func(f found) bool { return f.IsFault && f.severity == Error }) {
		return all
	}
	return append(all, found{
		Diagnostic: Diagnostic{Message: file.Fault.Message, Fix: file.Fault.Edits},
		code:       InputError, severity: Error, at: file.Clamp(file.Fault.Range),
	})
}

func (c *check) newPass() *Pass {
	options, document := &c.run.options, c.document
	c.maxAge = c.profile.maxAge
	if c.maxAge == nil && options.Resuming && document.dialect.MaxAge > 0 {
		c.maxAge = Hours(document.dialect.MaxAge.Hours())
	}
	pass := &Pass{
		Document: document, Handoff: document.Handoff, File: document.File, Strict: c.profile.strict,
		AsOf: options.AsOf, Age: c.age(), TrackerComments: options.TrackerComments, check: c,
	}
	if !c.screening && (c.profile.verify || options.Resuming && c.inRepository()) {
		pass.verify()
	}
	return pass
}

// verify fills the fields that show the claims to rules.
func (p *Pass) verify() {
	result := claimsFact.Of(p)
	if result == nil {
		return // the failure is reported before the first rule runs
	}
	p.Verification = verificationFact.Of(p)
	if result.Checkout != nil {
		p.Repository = result.Checkout.Repository
	}
}

func (c *check) inRepository() bool {
	root, _ := c.run.view.Locate(c.file.Absolute)
	return root != ""
}

func (c *check) age() Age {
	options, file, updated := &c.run.options, c.document.File, c.document.Handoff.Updated
	hasNoKeys := file.Syntax != tree.Markdown && file.Root.Kind != tree.Object
	// A receiver demands a time only where there is a limit to hold it to.
	needsNoTime := options.Resuming && c.maxAge == nil && !updated.Valid
	if options.AsOf == nil || hasNoKeys || needsNoTime {
		return Age{Freshness: NotEvaluated}
	}
	return ageOf(updated, *options.AsOf, c.maxAge)
}

// runRules returns the findings that neither a setting nor a comment has silenced.
func (c *check) runRules(pass *Pass) []found {
	if c.failure != nil {
		pass.record(RuleError, Error, Diagnostic{Message: c.failure.Error()})
	}
	c.readComments()
	for _, step := range c.plan.running {
		if c.run.view.Context.Err() != nil {
			return nil
		}
		before := len(pass.found)
		pass.run(step)
		if len(step.places) > 0 || !step.on {
			c.regrade(step, pass.found[before:])
		}
	}
	pass.recordGaps()
	silenced := c.silenced()
	return slices.DeleteFunc(pass.found, func(f found) bool { return f.severity == Off || silenced(&f) })
}

// regrade gives a rule's findings the severities that the settings have for their places.
func (c *check) regrade(step *step, findings []found) {
	for i := range findings {
		f := &findings[i]
		if f.code == RuleError {
			continue
		}
		severity := step.severityAt(f)
		if severity == Off && step.watched {
			c.excused = append(c.excused, *f)
		}
		f.severity = severity
	}
}
