package main

import (
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
)

// share counts how often something holds.
type share struct{ holds, of int }

func (s *share) count(holds bool) bool {
	s.of++
	if holds {
		s.holds++
	}
	return holds
}

// value is 1 where nothing was counted.
func (s share) value() float64 {
	if s.of == 0 {
		return 1
	}
	return float64(s.holds) / float64(s.of)
}

func (s share) String() string { return fmt.Sprintf("%d of %d (%.0f%%)", s.holds, s.of, 100*s.value()) }

func (r reading) hasWork() bool { return r.column["state"] == "any" || !r.mayBe("finished") }

// lineOf returns 0 for a value that is not stated.
func (r reading) lineOf(value handoff.Value) int {
	if !value.Stated() {
		return 0
	}
	return r.file.Position(value.Node.Range.Start).Line
}

func (r reading) stepLine() int {
	if len(r.NextSteps) == 0 {
		return 0
	}
	return r.lineOf(r.NextSteps[0])
}

func (r reading) state() string {
	switch {
	case r.Status == handoff.Blocked:
		return "blocked"
	case r.Finished.Stated():
		return "finished"
	}
	return "open"
}

func (r reading) pointsAtStep() bool {
	return slices.ContainsFunc(r.Passages, func(p handoff.Passage) bool {
		return slices.ContainsFunc(r.spans("first_step"), func(s span) bool { return s.first <= p.EndLine && p.Line <= s.last })
	}) || !r.Unsure && r.accepts("first_step", r.stepLine())
}

// readerFigures counts how well files were read.
type readerFigures struct{ sure, rightWhereSure, inPassages, bestGuess, objective, state, notOpen share }

// add counts a file, and returns what was misread.
func (f *readerFigures) add(r reading) (misses []string) {
	note := func(miss string, isRight bool) {
		if !isRight {
			misses = append(misses, miss)
		}
	}
	if accepted, line := r.column["objective"], r.lineOf(r.Objective); accepted != "" {
		note(fmt.Sprint("objective at ", line, " for ", accepted), f.objective.count(r.accepts("objective", line)))
	}
	note(r.state()+" for "+r.column["state"], f.state.count(r.mayBe(r.state())))
	if !r.mayBe("open") {
		f.notOpen.count(r.mayBe(r.state()))
	}
	if !r.hasWork() {
		return misses
	}
	isSure, isRight := r.stepLine() > 0 && !r.Unsure && !r.Finished.Stated(), r.accepts("first_step", r.stepLine())
	note(fmt.Sprintf("step at %d (%.2f) for %s", r.stepLine(), r.study.Sureness, r.column["first_step"]), f.bestGuess.count(isRight))
	if isSure {
		note("yet sure", f.rightWhereSure.count(isRight))
	}
	if !r.accepts("first_step", 0) {
		f.sure.count(isSure)
		note("not in the passages", f.inPassages.count(r.pointsAtStep()))
	}
	return misses
}

func printReadings(readings []reading, withMisses bool) {
	var f readerFigures
	for _, r := range readings {
		if misses := f.add(r); withMisses && len(misses) > 0 {
			fmt.Println(r.labelled, r.column["commit"][:7], misses)
		}
	}
	fmt.Printf("sure of the step: %s\nright where sure: %s\nthe step is in the passages: %s\nbest guess right: %s\n", f.sure, f.rightWhereSure, f.inPassages, f.bestGuess)
	fmt.Printf("objective right: %s\nstate right: %s\nblocked or finished, and read so: %s\n", f.objective, f.state, f.notOpen)
}

// printCurve scores all files with models that were fitted on ever more owners.
func printCurve(files []*labelled) {
	const parts = 16
	for kept := 1; kept <= parts; kept *= 2 {
		learnsFrom := func(l *labelled) bool { return l.owner == "" || l.hash()/folds%parts < kept }
		var f readerFigures
		var learnt share
		for _, r := range fitReader(newCrossed(), files, learnsFrom) {
			f.add(r)
			learnt.count(learnsFrom(r.labelled))
		}
		fmt.Printf("from %d files: best guess %s, in the passages %s, objective %s\n", learnt.holds*(folds-1)/folds, f.bestGuess, f.inPassages, f.objective)
	}
}
