package hook

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// scope says which files an event is about.
type scope struct {
	// paths returns the files to check, or the folder to search.
	paths func(*engine.Linter) ([]string, error)
	// takes chooses among the files that are found. Nil takes all.
	takes func(file string) bool
}

// checked is as much as could be checked in time.
type checked struct {
	files []engine.FileResult
	// unverified names those of the files whose claims were not verified, and unchecked those that have no result.
	unverified, unchecked []string
	// late says that the check was cut short. If it names no file, it had not found them yet.
	late bool
}

// verify checks files and their claims. If git is too slow for that, the rest of the time goes to the plain check.
func (h Hook) verify(files scope) (checked, error) {
	verifying := h
	verifying.Options.Verify = true
	first, err := verifying.check(files, verifiedBy)
	if err != nil || !first.late {
		return first, err
	}
	finished := map[string]bool{}
	for _, file := range first.files {
		finished[file.File] = true
	}
	rest := scope{files.paths, func(file string) bool { return !finished[file] && files.includes(file) }}
	second, err := h.check(rest, checkedBy)
	for _, file := range second.files {
		second.unverified = append(second.unverified, file.File)
	}
	if second.late && len(second.files)+len(second.unchecked) == 0 {
		second.unchecked = first.unchecked
	}
	second.files = append(first.files, second.files...)
	return second, err
}

func (s scope) includes(file string) bool { return s.takes == nil || s.takes(file) }

// check runs the linter until a deadline, and keeps the files that were finished by then.
func (h Hook) check(files scope, limit time.Duration) (checked, error) {
	sofar := progress{waiting: map[string]bool{}}
	results, err := within(h, limit, func(ctx context.Context) ([]engine.FileResult, error) {
		options := h.Options
		options.Select = func(file string) bool {
			if !files.includes(file) {
				return false
			}
			sofar.begin(file)
			return true
		}
		options.Visit = func(_ *engine.Document, result *engine.FileResult) {
			if ctx.Err() == nil { // a file that was cut short would look clean
				sofar.finish(result)
			}
		}
		linter, err := engine.NewLinter(h.Rules, options)
		if err != nil {
			return nil, err
		}
		paths, err := files.paths(linter)
		if err != nil || len(paths) == 0 {
			return nil, err
		}
		result, err := linter.CheckContext(ctx, paths...)
		if err != nil {
			return nil, err
		}
		return result.Files, nil
	})
	if errors.Is(err, errLate) {
		return sofar.cutShort(), nil
	}
	return checked{files: results}, err
}

// progress follows a check from its goroutines.
type progress struct {
	mutex    sync.Mutex
	waiting  map[string]bool
	finished []engine.FileResult
}

func (p *progress) begin(file string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.waiting[file] = true
}

func (p *progress) finish(result *engine.FileResult) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	delete(p.waiting, result.File)
	p.finished = append(p.finished, *result)
}

func (p *progress) cutShort() checked {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	byName := func(a, b engine.FileResult) int { return strings.Compare(a.File, b.File) }
	return checked{
		files:     slices.SortedFunc(slices.Values(p.finished), byName),
		unchecked: slices.Sorted(maps.Keys(p.waiting)),
		late:      true,
	}
}

// leftUndone says what there was no time for, or is empty.
func (c checked) leftUndone() string {
	var parts []string
	if len(c.unchecked) > 0 {
		parts = append(parts, "Left unchecked: "+someOf(c.unchecked))
	} else if c.late {
		parts = append(parts, "The search for handoffs did not finish, so they are left unchecked.")
	}
	if len(c.unverified) > 0 {
		parts = append(parts, "Checked, but with their claims left unchecked: "+someOf(c.unverified))
	}
	if len(parts) == 0 {
		return ""
	}
	return "handofflint ran out of time. " + strings.Join(parts, " ") + " Run `handofflint --verify` to finish."
}

// someOf counts files, and names the first few.
func someOf(files []string) string {
	const maxNamed, maxText = 5, 200
	names := prose.Shorten(report.Plain(strings.Join(files[:min(len(files), maxNamed)], ", ")), maxText)
	if len(files) > maxNamed {
		names += fmt.Sprintf(" and %d more", len(files)-maxNamed)
	}
	return fmt.Sprintf("%s, %s.", prose.Count(len(files), "file"), names)
}
