package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/currency"
	"github.com/handofflint/handofflint/engine/internal/model"
	"github.com/handofflint/handofflint/engine/internal/parallel"
	"github.com/handofflint/handofflint/engine/repo"
)

// course is a labelled handoff with the commits that followed it.
type course struct {
	reading
	// folder is a repository that stands at the last of the commits.
	folder string
	// commits starts with the handoff's own. From turn on, the handoff is overtaken.
	commits []string
	turn    int
}

// state is a handoff at one commit of its course.
type state struct {
	*course
	currency.Outcome
	number int
}

func (s state) isOvertaken() bool { return s.number >= s.turn }

// fitProgress fits whether a commit did the first step, and returns what models that have not seen its owner make of each state.
func fitProgress(models crossed, readings []reading, scratch string) ([]state, error) {
	var courses []*course
	for i, r := range readings {
		c, err := newCourse(r, filepath.Join(scratch, strconv.Itoa(i)))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.labelled, err)
		}
		if c != nil {
			courses = append(courses, c)
		}
	}
	undecided := map[string]float64{currency.DoubtThreshold: 1, currency.DoneThreshold: 2}
	models.fit(currency.Question, nil, penalty{})
	models.setThresholds(currency.Question, undecided)
	states, err := judgeUnseen(models, courses)
	if err != nil {
		return nil, err
	}
	models.fit(currency.Question, examplesOf(states), penalty{features: 1})
	models.setThresholds(currency.Question, undecided)
	if states, err = judgeUnseen(models, courses); err != nil {
		return nil, err
	}
	band := map[string]float64{currency.DoubtThreshold: 1, currency.DoneThreshold: chooseDone(states)}
	models.setThresholds(currency.Question, band)
	// A later step that looks done now accounts for its commit, which changes what is left in doubt.
	if states, err = judgeUnseen(models, courses); err != nil {
		return nil, err
	}
	band[currency.DoubtThreshold] = chooseDoubt(states)
	models.setThresholds(currency.Question, band)
	return judgeUnseen(models, courses)
}

// newCourse returns nil where the labels do not say when the handoff was overtaken.
func newCourse(r reading, folder string) (*course, error) {
	turn, err := strconv.Atoi(r.column["overtaken_at"])
	if r.column["overtaken_at"] == "never" {
		turn = math.MaxInt
	} else if err != nil {
		return nil, nil
	}
	commits, err := r.laterCommits()
	if err != nil {
		return nil, err
	}
	return &course{r, folder, commits, turn}, r.borrow(folder, commits[len(commits)-1])
}

// laterCommits returns the labelled commit, and those that were looked at after it for as long as the file stays as it is.
func (l *labelled) laterCommits() ([]string, error) {
	const mostLater = 12
	own, span := l.column["commit"], l.column["commit"]+".."+l.column["last"]
	descendants, err1 := l.git("rev-list", "--ancestry-path", span)
	line, err2 := l.git("rev-list", "--first-parent", "--reverse", span)
	edits, err3 := l.git("rev-list", "--first-parent", span, "--", l.column["path"])
	commits := []string{own}
	for _, commit := range strings.Fields(string(line)) {
		if !bytes.Contains(descendants, []byte(commit)) {
			continue
		}
		if len(commits) > mostLater || bytes.Contains(edits, []byte(commit)) && l.differsAt(commit) {
			break
		}
		commits = append(commits, commit)
	}
	return commits, errors.Join(err1, err2, err3)
}

func (l *labelled) differsAt(commit string) bool {
	_, err := l.git("diff", "--quiet", l.column["commit"], commit, "--", l.column["path"])
	return err != nil
}

// borrow makes a repository without files that stands at a commit, and takes its objects from the clone.
func (l *labelled) borrow(folder, head string) error {
	objects, err := filepath.Abs(filepath.Join(l.clone, "objects"))
	files := fstest.MapFS{"HEAD": {Data: []byte(head)}, "refs": {Mode: fs.ModeDir}, "objects/info/alternates": {Data: []byte(objects)}}
	return errors.Join(err, os.CopyFS(filepath.Join(folder, ".git"), files))
}

func judgeUnseen(models crossed, courses []*course) ([]state, error) {
	states, errs := make([][]state, len(courses)), make([]error, len(courses))
	parallel.Each(context.Background(), len(courses), func(i int) {
		states[i], errs[i] = courses[i].judge(models[courses[i].fold()][currency.Question])
	})
	return slices.Concat(states...), errors.Join(errs...)
}

func (c *course) judge(weights model.Model) (states []state, err error) {
	repository, err := repo.Open(context.Background(), c.folder, repo.Options{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.labelled, err)
	}
	defer repository.Close()
	study := currency.NewStudy(repository, c.column["path"], c.file, c.Handoff)
	for number, tip := range c.commits {
		outcome, err := study.Between(c.commits[0], tip, weights)
		if errors.Is(err, repo.ErrUnanswered) {
			break // a clone may lack its largest files
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.labelled, err)
		}
		states = append(states, state{c, outcome, number})
	}
	return states, nil
}

// examplesOf asks of each state which commit did the step, if any. No later commit tells of a step that was done from the start.
func examplesOf(states []state) (examples []example) {
	for _, s := range states {
		if s.turn == 0 || len(s.Suspects) == 0 {
			continue
		}
		e := example{labelled: s.labelled, options: []model.Option{{}}, isRight: []bool{!s.isOvertaken()}}
		for _, id := range slices.Sorted(maps.Keys(s.Suspects)) {
			e.options = append(e.options, model.Option{Terms: s.Suspects[id]})
			e.isRight = append(e.isRight, s.isOvertaken() && id == s.commits[s.turn])
		}
		examples = append(examples, e)
	}
	return examples
}

// The aims are 90% and 8%. These leave a margin, as the states of one repository are right or wrong together.
const rightWhereOvertaken, wrongWhereCurrent = 0.91, 0.07

// chooseDone returns the lowest threshold above which the unseen states are judged well enough.
func chooseDone(states []state) float64 {
	return lowest(func(threshold float64) bool {
		var right share
		for _, s := range states {
			// A handoff that its own commit overtook would flatter any threshold.
			if s.turn > 0 && (s.State == handoff.Overtaken || s.Probability >= threshold) {
				right.count(s.isOvertaken())
			}
		}
		return right.value() >= rightWhereOvertaken
	})
}

// chooseDoubt returns the highest threshold below which they are.
func chooseDoubt(states []state) float64 {
	doubt := 0.5
	for ; doubt > 0.05; doubt -= 0.01 {
		var wrong share
		for _, s := range states {
			if s.turn > 0 && s.State != handoff.Overtaken && s.Probability < doubt {
				wrong.count(s.isOvertaken())
			}
		}
		if wrong.value() <= wrongWhereCurrent {
			break
		}
	}
	return math.Round(doubt*100) / 100
}

func printProgress(states []state, withMisses bool) {
	var right, falselyCurrent, called, cleared, named share
	for _, s := range states {
		if s.State == handoff.Overtaken && !right.count(s.isOvertaken()) && withMisses {
			fmt.Println(s.labelled, "after", s.number, "commits:", s.Reasons)
		}
		if s.turn == 0 {
			continue
		}
		if s.State == handoff.Current {
			if falselyCurrent.count(s.isOvertaken()) && withMisses {
				fmt.Println(s.labelled, "is called current after", s.number, "commits")
			}
		}
		if !s.isOvertaken() {
			cleared.count(s.State == handoff.Current)
			continue
		}
		called.count(s.State == handoff.Overtaken)
		named.count(slices.ContainsFunc(s.ToCheck, func(change handoff.Change) bool { return change.ID == s.commits[s.turn] }))
	}
	fmt.Printf("right where it says overtaken: %s\ncalled current, but overtaken later: %s\n", right, falselyCurrent)
	fmt.Printf("overtaken later, and called so: %s\nand the commit is named: %s\ncurrent, and called so: %s\n", called, named, cleared)
}
