package tasks

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/tasks/github"
	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
)

// links are the pull requests that a task names, by whose they are.
type links struct {
	own []int
	// foreign holds those that are not known to be this repository's. Their numbers mean nothing to gh here.
	foreign []store.Reference
}

func (s *Session) linksOf(ctx context.Context, task *store.Task) (l links) {
	elsewhere := map[int]bool{}
	for _, reference := range task.References {
		if reference.Repository != "" && !github.SameRepository(reference.Repository, s.homeRepository(ctx)) {
			l.foreign = append(l.foreign, reference)
			elsewhere[reference.Number] = true
		}
	}
	// A bare "PR #7" beside another repository's number 7 is most likely that one.
	for _, reference := range task.References {
		if !elsewhere[reference.Number] {
			l.own = append(l.own, reference.Number)
		}
	}
	l.own = slices.Compact(l.own)
	return l
}

func (s *Session) homeRepository(ctx context.Context) string {
	if s.home == nil {
		home := github.Home(ctx, s.WorkDir)
		s.home = &home
	}
	return *s.home
}

// judgePullRequests calls a task done only when each pull request of this repository that it names is merged.
func (s *Session) judgePullRequests(ctx context.Context, j *judgement) {
	if j.task.PullRequest == 0 {
		j.Evidence = "it gives no number for its pull request"
		return
	}
	links := s.linksOf(ctx, j.task)
	var facts []string
	if slices.Contains(links.own, j.task.PullRequest) {
		facts = s.judgeAll(ctx, j, links.own)
	}
	for _, reference := range links.foreign {
		facts = append(facts, fmt.Sprintf("PR #%d of %s is not known to be this repository's", reference.Number, reference.Repository))
	}
	if j.Verdict == likelyCompleted && !j.task.Declared {
		facts = append(facts, "a guess, as the task only mentions it")
	}
	j.certain = j.Verdict == likelyCompleted && j.task.Declared && len(links.foreign) == 0
	j.Evidence = strings.Join(facts, "; ")
}

func (s *Session) judgeAll(ctx context.Context, j *judgement, numbers []int) (facts []string) {
	var open, closed, merged int
	for _, number := range numbers {
		state, err := s.GitHub.State(ctx, number)
		fact := fmt.Sprintf("PR #%d is %s", number, state)
		switch {
		case err != nil:
			fact = fmt.Sprintf("the state of PR #%d is unknown: %v", number, err)
		case state == github.Open:
			open++
		case state == github.Merged:
			merged++
		case state == github.Closed:
			closed++
			fact += " without merging"
		}
		facts = append(facts, fact)
	}
	switch {
	case open > 0:
		j.Verdict = stillRelevant
	case merged == len(numbers):
		j.Verdict = likelyCompleted
	default:
		j.Verdict, j.abandoned = uncertain, merged+closed == len(numbers)
	}
	return facts
}
