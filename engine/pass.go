package engine

import (
	"fmt"
	"time"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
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

// TrackerComment is a comment on the issue that a handoff is about.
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
	// Tags adds to the rule's own, for this finding alone.
	Tags []string
	// Guess keeps a finding at or below a warning, unless a setting names the rule's severity.
	Guess bool
	// Minor makes a finding a note, unless a setting names the rule's severity.
	Minor bool
	// Fix holds edits that mend the fault and cannot change the meaning.
	Fix []tree.Edit
	// IsFault says that this finding is the file's own [tree.Fault] in the rule's words.
	// As an error it takes the place of the input_error, so that one cause has one finding.
	IsFault bool
}

// found is a diagnostic on its way to the report.
type found struct {
	Diagnostic
	code     string
	severity Severity
	at       tree.Range
	// watched marks the finding of a rule in [Options.Watch].
	watched bool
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
	if diagnostic.Minor && !p.step.chosen {
		severity = min(severity, Note)
	}
	if !p.onlyCounts(severity) {
		p.record(p.step.rule.Code, severity, diagnostic)
	}
}

// onlyCounts counts a finding that could never be listed, and reports whether it did.
func (p *Pass) onlyCounts(severity Severity) bool {
	if p.hasRoomFor(severity) || p.mayBeFiltered() {
		return false
	}
	p.emitted[severity]++
	p.check.unlisted[severity]++
	return true
}

func (p *Pass) hasRoomFor(severity Severity) bool {
	return p.emitted[severity] < maxListed || p.check.run.options.ListAll
}

// mayBeFiltered reports whether a baseline, a setting, a policy or a comment may yet hide or regrade the rule's findings.
func (p *Pass) mayBeFiltered() bool {
	regraded := len(p.step.places) > 0 || !p.step.on
	hidesSecrets := p.step.rule.HasTag(tag.Secret)
	return regraded || hidesSecrets || p.check.baseline != nil || p.check.profile.isLocked(p.step.rule.Code) || p.check.commented[p.step.rule.Code]
}

func (p *Pass) record(code string, severity Severity, diagnostic Diagnostic) {
	if diagnostic.Node == nil {
		diagnostic.Node = p.File.Root
	}
	p.emitted[severity]++
	p.found = append(p.found, found{
		Diagnostic: diagnostic, code: code, severity: severity, at: p.File.Clamp(diagnostic.Node.Head()),
		watched: p.step != nil && p.step.watched && p.step.rule.Code == code,
	})
}

// run runs one rule. If it fails or panics, what it reported is taken back.
func (p *Pass) run(step *step) {
	c := p.check
	p.step, p.emitted, c.failure = step, [Never]int{}, nil
	listed, unlisted := len(p.found), c.unlisted
	defer func() {
		if cause := recover(); cause != nil {
			c.failure = fmt.Errorf("it panicked: %v", cause)
		}
		if c.failure != nil {
			p.found, c.unlisted = p.found[:listed], unlisted
			p.recordFailure(c.failure)
			c.failure = nil
			delete(c.ran, step.rule.Code)
		}
	}()
	if step.verifies && p.Verification == nil && !c.screening {
		p.verify()
		defer func() { p.Verification, p.Repository = nil, nil }()
	}
	// Looking for what a rule needs can fail too, and that counts against the rule.
	if p.offers(step.rule.Needs) {
		c.run.asked.noteRun(step.rule.Code)
		if c.ran != nil && !c.trying {
			c.ran[step.rule.Code] = true
		}
		if p.replay(step.rule.Code) {
			return
		}
		if fault, ok := step.rule.nameFault(p.Document.Path); ok {
			p.Emit(fault)
		}
		step.rule.Check(p)
	} else if step.rule.Needs == NeedsPrevious && p.Repository != nil {
		c.run.asked.noteRun(step.rule.Code) // nothing was lacking: the document has no earlier version
	}
}

func (p *Pass) offers(need Need) bool {
	switch need {
	case NeedsAsOf:
		return p.AsOf != nil
	case NeedsMaxAge:
		return p.AsOf != nil && p.check.maxAge != nil
	case NeedsVerify:
		return p.Verification != nil
	case NeedsRepository:
		return p.Repository != nil
	case NeedsPrevious:
		return (p.PreviousIsNamed() || p.Repository != nil) && p.Previous() != nil
	case NeedsResume:
		return p.check.run.options.Resuming
	}
	return true
}

// IsHandoff reports whether a path's name and folders mark it as a handoff. Nothing is opened.
func (*Pass) IsHandoff(file string) bool { return search.NamedLikeHandoff(file) }
