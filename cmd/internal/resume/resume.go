// Package resume judges handoffs as their receiver does. It is a view over the linter's findings, and checks nothing itself.
//
//	verdicts, err := resume.Assess(rules, options, folder)
//	for _, verdict := range resume.Open(verdicts) {
//		fmt.Println(report.Plain(verdict.File), verdict.Classification, report.Plain(verdict.Replay.NextAction))
//	}
package resume

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

// Assess returns a verdict on each handoff that the paths name or hold, closed ones included,
// sorted by name. Without an as-of time in the options it uses the current one.
func Assess(rules []*engine.Rule, options engine.Options, paths ...string) ([]*Verdict, error) {
	if options.Resuming = true; options.AsOf == nil {
		now := time.Now()
		options.AsOf = &now
	}
	loader, err := engine.NewLinter(nil, engine.Options{Dialect: handoff.DialectTask, Workspace: options.Workspace})
	if err != nil {
		return nil, err
	}
	tasks := neighbours{linter: loader}
	if slices.Contains(paths, "-") {
		tasks.piped = filepath.ToSlash(cmp.Or(options.StdinName, "stdin"))
	}
	verdicts, result, err := survey(rules, options, paths, func(read reading) *Verdict {
		read.waitsOn = tasks.waitsOn(read.Document)
		return newVerdict(read)
	})
	if err != nil {
		return nil, err
	}
	known := map[string]*engine.Rule{}
	for _, rule := range result.Rules {
		known[rule.Code] = rule
	}
	for _, verdict := range verdicts {
		verdict.conclude(known)
	}
	return verdicts, nil
}

// Open returns the verdicts on work that is not known to be closed. An unreadable handoff may be open, so it is kept.
func Open(verdicts []*Verdict) []*Verdict {
	return slices.DeleteFunc(slices.Clone(verdicts), func(v *Verdict) bool { return v.closed })
}

// reading is a checked document.
type reading struct {
	*engine.Document
	result engine.FileResult
	// suspect says that the text may give the reader orders, so none of it is to be repeated.
	suspect bool
	// nameFaults holds what makes the file's path suspect, whatever the settings say.
	nameFaults []engine.Finding
	// waitsOn holds the ids of a task's blockers that are not known to be finished.
	waitsOn []string
}

// survey runs the linter, and returns what view makes of each file, in the order of the report.
func survey[T any](rules []*engine.Rule, options engine.Options, paths []string, view func(reading) T) ([]T, *engine.Report, error) {
	screen, err := newScreen(rules)
	if err != nil {
		return nil, nil, err
	}
	var mutex sync.Mutex
	var failure error
	views := map[string]T{}
	options.Visit = func(document *engine.Document, result *engine.FileResult) {
		read, err := screen.read(document, *result)
		made := view(read)
		mutex.Lock()
		defer mutex.Unlock()
		views[result.File], failure = made, errors.Join(failure, err)
	}
	linter, err := engine.NewLinter(rules, options)
	if err != nil {
		return nil, nil, err
	}
	result, err := linter.Check(paths...)
	if err = errors.Join(err, failure); err != nil {
		return nil, nil, err
	}
	ordered := make([]T, len(result.Files))
	for i, file := range result.Files {
		made, visited := views[file.File]
		if !visited { // an unreadable task, which counts only once its neighbours are known
			read, err := screen.read(&engine.Document{Path: file.File}, file)
			if err != nil {
				return nil, nil, err
			}
			made = view(read)
		}
		ordered[i] = made
	}
	return ordered, result, nil
}
