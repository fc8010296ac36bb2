package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// Pass is what a rule sees of one document, and how it reports. It is valid only during Check.
type Pass struct {
	Document *Document
	Handoff  *handoff.Handoff // the same as Document.Handoff
	File     *tree.File       // the same as Document.File

	// Strict says that the strict preset is in force.
	Strict bool
	// AsOf is the time to compare with, or nil. A rule never reads the clock.
	AsOf *time.Time
	Age  Age
	// TrackerComments is nil unless the run was given the comments.
	TrackerComments []TrackerComment

	// Verification is nil unless the run verifies.
	Verification *Verification
	// Repository is nil unless the run verifies, and the document lies in a repository that git can read.
	Repository *repo.Repository

	check *check
	step  *step
	found []found
	// emitted counts the running rule's findings by severity.
	emitted [Never]int
}

// TrackerComment is a comment on the issue that a routed handoff is about.
type TrackerComment struct {
	Body      string
	CreatedAt time.Time
}

// Diagnostic is a finding as a rule reports it.
type Diagnostic struct {
	// Node gives the location and the range; nil means the whole document.
	// [tree.Node.Span] and [tree.Node.Part] narrow it.
	Node    *tree.Node
	Message string
	// Guess keeps a finding at or below a warning, unless a setting names the rule's severity.
	Guess bool
	// Fix holds edits that mend the fault and cannot change the meaning.
	Fix []tree.Edit
}

// found is a diagnostic on its way to the report.
type found struct {
	Diagnostic
	code     string
	severity Severity
	at       tree.Range
}

// Report reports a fault at a node. The message should say what to write instead.
func (p *Pass) Report(node *tree.Node, format string, args ...any) {
	if !p.onlyCounts(p.step.severity) {
		p.Emit(Diagnostic{Node: node, Message: fmt.Sprintf(format, args...)})
	}
}

// Emit reports a diagnostic.
func (p *Pass) Emit(diagnostic Diagnostic) {
	severity := p.step.severity
	if diagnostic.Guess && !p.step.chosen {
		severity = min(severity, Warning)
	}
	if !p.onlyCounts(severity) {
		p.record(p.step.rule.Code, severity, diagnostic)
	}
}

// onlyCounts counts a finding that could never be listed, unless something may yet hide or regrade it.
func (p *Pass) onlyCounts(severity Severity) bool {
	c := p.check
	if options := &c.run.linter.options; p.emitted[severity] < maxListed || options.ListAll || options.Baseline != nil || len(p.step.places) > 0 || c.suppressed[p.step.rule.Code] {
		return false
	}
	p.emitted[severity]++
	c.unlisted[severity]++
	return true
}

// Fail says that the rule could not do its work. The document then gets one
// rule_error in place of the rule's findings. A nil error does nothing; Fail reports whether there was one.
// Where git could not answer ([repo.ErrUnanswered]), the rule is not at fault, and the finding is unverifiable.
func (p *Pass) Fail(err error) bool {
	if err != nil && p.check.failure == nil {
		p.check.failure = err
	}
	return err != nil
}

func (p *Pass) record(code string, severity Severity, diagnostic Diagnostic) {
	if diagnostic.Node == nil {
		diagnostic.Node = p.File.Root
	}
	p.emitted[severity]++
	p.found = append(p.found, found{diagnostic, code, severity, p.File.Clamp(diagnostic.Node.Head())})
}

func (p *Pass) run(step *step) {
	if need := step.rule.Needs; need != NeedsPrevious && !p.offers(need) {
		return
	}
	p.step, p.emitted, p.check.failure = step, [Never]int{}, nil
	before, unlisted := len(p.found), p.check.unlisted
	defer func() {
		if cause := recover(); cause != nil {
			p.check.failure = fmt.Errorf("it panicked: %v", cause)
		}
		if failure := p.check.failure; failure != nil {
			p.found, p.check.unlisted, p.check.failure = slices.Delete(p.found, before, len(p.found)), unlisted, nil
			p.recordFailure(failure)
		}
	}()
	// Looking for the previous version can fail, and that must count against the rule.
	if step.rule.Needs != NeedsPrevious || p.offers(NeedsPrevious) {
		step.rule.Check(p)
	}
}

// recordFailure reports that the running rule could not do its work.
func (p *Pass) recordFailure(failure error) {
	if errors.Is(failure, repo.ErrUnanswered) {
		p.check.gaps = append(p.check.gaps, gap{p.step.rule.Code, failure.Error()})
		return
	}
	p.record(RuleError, Error, Diagnostic{Message: fmt.Sprintf("the rule %s failed: %v", p.step.rule.Code, failure)})
}

func (p *Pass) offers(need Need) bool {
	switch need {
	case NeedsAsOf:
		return p.AsOf != nil
	case NeedsVerify:
		return p.Verification != nil
	case NeedsRepository:
		return p.Repository != nil
	case NeedsPrevious:
		return p.Previous() != nil
	case NeedsResume:
		return p.check.run.linter.options.Resuming
	}
	return true
}
