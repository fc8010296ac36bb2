package engine

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/baseline"
	"github.com/handofflint/handofflint/engine/internal/currency"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/verify"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/secret"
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
	Age  handoff.Age
	// Verification is nil unless the run verifies.
	Verification *handoff.Verification
	// Repository is nil unless the run verifies, and the document lies in a repository that git can read.
	Repository *repo.Repository

	check   *check
	planned *plannedRule
	found   []graded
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

// graded is a diagnostic on its way to the report.
type graded struct {
	Diagnostic
	// planned is the rule whose code it has.
	planned  *plannedRule
	severity Severity
	at       tree.Range
}

// Report reports a fault at a node. The message should say what to write instead.
func (p *Pass) Report(node *tree.Node, format string, args ...any) {
	p.Emit(Diagnostic{Node: node, Message: fmt.Sprintf(format, args...)})
}

// Emit reports a diagnostic.
func (p *Pass) Emit(diagnostic Diagnostic) {
	severity := p.planned.Severity
	if diagnostic.Guess && !p.planned.Chosen {
		severity = min(severity, Warning)
	}
	if diagnostic.Minor && !p.planned.Chosen {
		severity = min(severity, Note)
	}
	p.record(p.planned, severity, diagnostic)
}

func (p *Pass) record(owner *plannedRule, severity Severity, diagnostic Diagnostic) {
	diagnostic.Node = cmp.Or(diagnostic.Node, p.File.Root)
	p.found = append(p.found, graded{diagnostic, owner, severity, p.File.Clamp(diagnostic.Node.Head())})
}

// Fail says that the rule could not do its work. The document then gets one rule_error in place
// of the rule's findings. A nil error does nothing; Fail reports whether there was one.
//
// Where git could not answer ([repo.ErrUnanswered]), the rule is not at fault. That is reported
// under the code of the rule with the tag [tag.Unchecked], if the linter has one.
func (p *Pass) Fail(err error) bool {
	p.check.failure = cmp.Or(p.check.failure, err)
	return err != nil
}

// Currency says whether the repository's history has overtaken the handoff. It is nil unless the run verifies.
// Where git cannot tell, the state is unknown, and the rule does not fail.
func (p *Pass) Currency() *handoff.Currency {
	if p.Verification == nil {
		return nil
	}
	return p.check.run.currency.Of(p)
}

var claimsFact = &Fact[*verify.Result]{
	Name: "claims",
	Compute: func(pass *Pass) (*verify.Result, error) {
		document := pass.Document
		return verify.Claims(document.view, document.source.Absolute, document.Handoff, document.Citations()), nil
	},
}

// newCurrencyFact returns the fact for one run, whose handoffs share what has been read of the history.
func newCurrencyFact() *Fact[*handoff.Currency] {
	var judge currency.Judge
	compute := func(pass *Pass) (*handoff.Currency, error) {
		r := pass.check.run
		read := func(absolute string, data []byte) currency.Document {
			other := r.parse(find.File{Path: filepath.Base(absolute), Absolute: absolute, Project: pass.Document.source.Project}, data)
			return currency.Document{Text: other.File.Text, Model: other.Handoff}
		}
		return judge.Of(currency.Input{
			View: r.view, Document: currency.Document{Text: pass.File.Text, Model: pass.Handoff},
			Claims: claimsFact.Of(pass), Citations: pass.Document.Citations(), Read: read, Inert: pass.Inert,
			InRepository: pass.Document.InRepository(),
		}), nil
	}
	return &Fact[*handoff.Currency]{Name: "currency", Compute: compute}
}

// verify fills the fields that show the claims to rules.
func (p *Pass) verify() {
	result := claimsFact.Of(p)
	if result == nil {
		return // the failure is reported
	}
	p.Verification = &result.Verification
	if result.Checkout != nil {
		p.Repository = result.Checkout.Repository
	}
}

// Inert returns a short text from outside the document, such as a commit's subject, as a message may repeat it: without secrets
// or invisible characters, and at most 200 characters long. A text that gives its reader orders is withheld.
func (p *Pass) Inert(text string) string {
	const longest, longestRead = 200, 4000
	text = strings.ToValidUTF8(text[:min(len(text), longestRead)], "")
	// The text is checked as a file's name is, since it is as short and as little trusted.
	// Rules that are off are asked too: turning one off hides its finding, and must not get an order repeated.
	misleads := func(s *plannedRule) bool {
		return s.rule.HasTag(tag.Injection) && s.rule.CheckName != nil && s.rule.CheckName(text) != ""
	}
	if text != "" && slices.ContainsFunc(p.check.plan.rules, misleads) {
		return "(withheld: suspected injection)"
	}
	visible := strings.Map(func(r rune) rune {
		if prose.IsInvisible(r) {
			return ' '
		}
		return r
	}, secret.Redact(p.check.screenText(text)))
	return prose.Shorten(visible, longest)
}

// Languages returns the languages that the document may be in: the built-in ones, and those that its project adds.
func (p *Pass) Languages() *prose.Languages { return p.Document.source.Project.Vocabulary.Languages() }

// Suppression is one code of a handofflint-disable comment: its Node, Code and Reason, and
// a Problem that says why it suppresses nothing, or is empty.
type Suppression = baseline.Comment

// Suppressions returns the document's suppression comments. To tell whether one is
// needed it runs the rule named, so the answer does not depend on which rules are on.
func (p *Pass) Suppressions() []Suppression {
	if len(p.check.comments) == 0 {
		return nil
	}
	return baseline.Review(p.check.comments, p.Document.source.Project.Rules.Codes(), p.try)
}

// try runs a rule, and reports nothing.
func (p *Pass) try(code string) baseline.Trial {
	c, tried := p.check, p.check.plan.byCode[code]
	trial := baseline.Trial{Locked: tried.Locked}
	if tried.Locked || tried == p.planned || c.trying || !p.offers(tried.rule.Needs) {
		return trial
	}
	copied := *p
	copied.found, c.trying = nil, true
	defer func() { c.trying = false }()
	if tried.applies && copied.run(tried) != nil {
		return trial
	}
	trial.Lines = map[int]bool{}
	for _, f := range copied.found {
		trial.Lines[p.File.Position(f.at.Start).Line] = true
	}
	return trial
}
