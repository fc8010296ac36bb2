// Package resume judges handoffs as their receiver does: where each stands, whether it may be picked up, and which of several.
// It is a view over the linter's findings. It checks nothing itself, and prints nothing.
package resume

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/tag"
)

// Receiver is someone who is about to pick work up.
type Receiver struct {
	// Program is the name in the commands that a verdict suggests; handofflint if left out.
	Program string
	Rules   []*engine.Rule
	Options engine.Options
}

// Assess returns a verdict on each handoff of a request, closed ones included, sorted by name.
// Without an as-of time in the options it uses the current one.
func (r Receiver) Assess(ctx context.Context, request engine.Request) ([]*Verdict, error) {
	r.Options.AsOf = r.now()
	// The rules that hold work are heard even where a few rules are chosen.
	for _, rule := range r.Rules {
		if len(r.Options.Only) > 0 && rule.HasTag(tag.Hold) {
			r.Options.Only = append(slices.Clip(r.Options.Only), rule.Code)
		}
	}
	request.Adjust = r.adjust
	verdicts, err := survey(ctx, r, request, newVerdict, (*Verdict).conclude)
	isWorse := func(a, b *Verdict) bool {
		return a.Classification != b.Classification && Worst([]*Verdict{a, b}) == a.Classification
	}
	return mergeTwins(verdicts, func(v *Verdict) *Entry { return &v.Entry }, isWorse), err
}

// List returns the handoffs of a request, sorted by state and name. The overtaken ones follow the other active ones.
func (r Receiver) List(ctx context.Context, request engine.Request) ([]Entry, error) {
	request.Adjust = func(document *engine.Document, terms *engine.Terms) {
		terms.Currency, terms.Offers = document.InRepository(), []engine.Need{engine.NeedsResume}
	}
	all, err := survey(ctx, r, request, newEntry, (*Entry).settle)
	entries := []Entry{}
	for _, entry := range mergeTwins(all, func(e *Entry) *Entry { return e }, func(a, b *Entry) bool { return byGroup(*a, *b) > 0 }) {
		entries = append(entries, *entry)
	}
	slices.SortStableFunc(entries, byGroup)
	return entries, err
}

func (r Receiver) program() string { return cmp.Or(r.Program, "handofflint") }

func (r Receiver) now() *time.Time { return cmp.Or(r.Options.AsOf, new(time.Now())) }

// adjust has a document checked as its receiver would.
func (r Receiver) adjust(document *engine.Document, terms *engine.Terms) {
	terms.Verify = terms.Verify || document.InRepository()
	terms.Offers = []engine.Need{engine.NeedsResume}
	// That work was blocked, too old or unsafe to read when a baseline was written is no reason to pick it up.
	terms.Unhidden = []string{tag.Hold, tag.Expired, tag.Injection, tag.Hidden}
	for _, d := range slices.Concat(dialect.Builtin(), r.Options.Dialects) {
		if d.Name == document.Dialect && d.MaxAge > 0 && terms.MaxAgeHours == nil {
			terms.MaxAgeHours = new(d.MaxAge.Hours())
		}
	}
	// A time is needed only where there is a limit to hold it to.
	terms.TimeOptional = terms.MaxAgeHours == nil
}

// survey runs the linter, and returns a view of each file, in the order of the report. A view is
// made while the document is at hand, and finished once the report says what the rules are.
func survey[T any](
	ctx context.Context, r Receiver, request engine.Request, view func(reading) *T, finish func(*T, *engine.Report),
) ([]*T, error) {
	// Whoever can inject an order can add a suppression comment too.
	request.Watch = []string{tag.Hold, tag.Injection}
	linter, err := engine.NewLinter(r.Rules, r.Options)
	if err != nil {
		return nil, err
	}
	var views sync.Map
	request.Visit = func(document *engine.Document, result *engine.FileResult) {
		read := r.newReading(document, *result)
		read.linter = linter
		views.Store(result.File, view(read))
	}
	report, err := linter.Run(ctx, request)
	if err != nil {
		return nil, err
	}
	var ordered []*T
	for _, file := range report.Files {
		made, _ := views.Load(file.File)
		finish(made.(*T), report)
		ordered = append(ordered, made.(*T))
	}
	return ordered, nil
}
