// Package resume judges handoffs as their receiver does. It is a view over the linter's findings, and checks nothing itself.
//
// [Pick] and [List] give what the commands resume and list print, and encode as the same JSON.
package resume

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

// Assess returns a verdict on each handoff that the paths name or hold, closed ones included,
// sorted by name. Without an as-of time in the options it uses the current one.
func Assess(ctx context.Context, rules []*engine.Rule, options engine.Options, paths ...string) ([]*Verdict, error) {
	verdicts, result, err := survey(ctx, rules, receiverOptions(rules, options), paths, newVerdict)
	if err != nil {
		return nil, err
	}
	for _, verdict := range verdicts {
		verdict.conclude(result)
	}
	isWorse := func(a, b *Verdict) bool {
		return a.Classification != b.Classification && Worst([]*Verdict{a, b}) == a.Classification
	}
	return mergeTwins(verdicts, func(v **Verdict) *Entry { return &(*v).Entry }, isWorse), nil
}

// receiverOptions makes sure that the rules which hold work are heard.
func receiverOptions(rules []*engine.Rule, options engine.Options) engine.Options {
	options.Resuming = true
	options.AsOf = timeOf(options)
	options.Watch = append(slices.Clip(options.Watch), tag.Hold)
	if len(options.Only) == 0 {
		return options
	}
	for _, rule := range rules {
		if rule.HasTag(tag.Hold) {
			options.Only = append(slices.Clip(options.Only), rule.Code)
		}
	}
	return options
}

func timeOf(options engine.Options) *time.Time {
	if options.AsOf != nil {
		return options.AsOf
	}
	now := time.Now()
	return &now
}

// Open returns the verdicts on work that is not known to be closed. An unreadable handoff may be open, so it is kept.
func Open(verdicts []*Verdict) []*Verdict {
	return slices.DeleteFunc(slices.Clone(verdicts), func(v *Verdict) bool { return v.closed })
}

// survey runs the linter, and returns what view makes of each file, in the order of the report.
func survey[T any](
	ctx context.Context, rules []*engine.Rule, options engine.Options, paths []string, view func(reading) T,
) ([]T, *engine.Report, error) {
	// Whoever can inject an order can add a suppression comment too.
	options.Watch = append(slices.Clip(options.Watch), tag.Injection)

	var mutex sync.Mutex
	views := map[string]T{}
	callersVisit := options.Visit
	options.Visit = func(document *engine.Document, result *engine.FileResult) {
		if callersVisit != nil {
			callersVisit(document, result)
		}
		made := view(newReading(document, *result))
		mutex.Lock()
		defer mutex.Unlock()
		views[result.File] = made
	}
	linter, err := engine.NewLinter(rules, options)
	if err != nil {
		return nil, nil, err
	}
	result, err := linter.CheckContext(ctx, paths...)
	if err != nil {
		return nil, nil, err
	}
	ordered := make([]T, len(result.Files))
	for i, file := range result.Files {
		made, visited := views[file.File]
		if !visited { // it stands for a project that KeepGoing went past
			made = view(newReading(&engine.Document{Path: file.File, File: &tree.File{}}, file))
		}
		ordered[i] = made
	}
	return ordered, result, nil
}
