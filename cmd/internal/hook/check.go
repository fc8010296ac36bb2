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
	// paths returns the files to check, or the folder to search. An error beside some paths stops none of them.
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
	// faults holds the bad configurations that kept some projects from being checked.
	faults []error
}

// with adds the check of another project, which may hold this one.
func (c checked) with(other checked) checked {
	for _, file := range other.files {
		if !slices.ContainsFunc(c.files, func(known engine.FileResult) bool { return known.File == file.File }) {
			c.files = append(c.files, file)
		}
	}
	c.unverified = append(c.unverified, other.unverified...)
	c.unchecked = append(c.unchecked, other.unchecked...)
	c.late = c.late || other.late
	return c.despite(other.faults...)
}

func (c checked) despite(faults ...error) checked {
	for _, fault := range faults {
		c.faults = withFault(c.faults, fault)
	}
	return c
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
	sofar := progress{begun: map[string]bool{}, waiting: map[string]bool{}}
	result, err := within(h, limit, func(ctx context.Context) (checked, error) {
		request := engine.Request{KeepGoing: true}
		request.Select = func(file string) bool {
			if !files.includes(file) || h.isPlan(file) {
				return false
			}
			sofar.begin(file)
			return true
		}
		request.Visit = func(_ *engine.Document, result *engine.FileResult) {
			if ctx.Err() == nil && sofar.hasBegun(result.File) { // a file that was cut short would look clean
				sofar.finish(result)
			}
		}
		linter, err := engine.NewLinter(h.Rules, h.Options)
		if err != nil {
			return checked{}, err
		}
		paths, fault := files.paths(linter)
		if len(paths) == 0 {
			return checked{}, fault
		}
		request.Paths = paths
		whole, err := linter.Run(ctx, request)
		if err != nil {
			return checked{}, err
		}
		// The report also has a failed file for each bad configuration, which is no handoff to block the agent for.
		handoffs := slices.DeleteFunc(whole.Files, func(file engine.FileResult) bool { return !sofar.hasBegun(file.File) })
		return checked{files: handoffs, faults: whole.ConfigErrors}.despite(fault), nil
	})
	if errors.Is(err, errLate) {
		return sofar.cutShort(), nil
	}
	return result, err
}

// progress follows a check from its goroutines.
type progress struct {
	mutex          sync.Mutex
	begun, waiting map[string]bool
	finished       []engine.FileResult
}

func (p *progress) begin(file string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.begun[file], p.waiting[file] = true, true
}

func (p *progress) hasBegun(file string) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.begun[file]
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

// leftUndone says what was not checked and why, or is empty.
func (c checked) leftUndone(program string) string {
	return joinLines(c.lackOfTime(program), badConfigurations(program, c.faults))
}

// badConfigurations is short, as it shares an answer with the findings.
func badConfigurations(program string, faults []error) string {
	const maxText = 400
	if len(faults) == 0 {
		return ""
	}
	return program + " could not check every project: " + prose.Shorten(report.Plain(errors.Join(faults...).Error()), maxText)
}

func (c checked) lackOfTime(program string) string {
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
	return program + " ran out of time. " + strings.Join(parts, " ") + " Run `" + program + " --verify` to finish."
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
