// Package currency tells from a repository's history whether a handoff is still current.
//
// It finds the commit at which the steps were written, gathers named signs from what came after,
// and calls the handoff overtaken if their weights reach one threshold.
package currency

import (
	"cmp"
	"errors"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/verify"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

// Document is a handoff that has been read. Its model is nil if it could not be.
type Document struct {
	Text  string
	Model *handoff.Handoff
}

// Input is a handoff, and the ways to what lies around it.
type Input struct {
	Document
	View   *workspace.View
	Claims *verify.Result
	// Citations also holds the paths that claim nothing, such as those of files to be made.
	Citations []handoff.Citation
	// Read reads data as the handoff at an absolute path.
	Read func(absolute string, data []byte) Document
	// Inert makes a commit's subject or a file's name fit to repeat. Anyone who can commit chooses those.
	Inert func(text string) string
}

// Judge keeps what the handoffs of one run share. Its zero value is ready, and it is safe for concurrent use.
type Judge struct {
	// subjects holds what each commit's subject says, and bodies the terms of each item of its body, by the commit's id.
	subjects memo.Map[string, *subject]
	bodies   memo.Map[string, []terms]
	files    memo.Map[string, changedFiles]
	sequels  memo.Map[commitIn, sequel]
	// folders and peers hold the names of each folder's handoffs, and what each says, by absolute path.
	folders memo.Map[string, []string]
	peers   memo.Map[string, *peer]
}

// commitIn names a commit in one checkout. Another clone has the same ids, but perhaps another HEAD.
type commitIn struct {
	checkout *workspace.Checkout
	id       string
}

// inquiry is the work on one handoff.
type inquiry struct {
	*Judge
	Input
	checkout *workspace.Checkout
	name     string

	origin origin
	past   past
	steps  []step
}

// Of returns a handoff's currency.
func (j *Judge) Of(input Input) *handoff.Currency {
	result := &handoff.Currency{
		State:    handoff.Current,
		DoneIn:   make([]handoff.Change, len(input.Model.NextSteps)),
		Archived: inFolder(input.Claims.Path, archiveNames),
	}
	q := &inquiry{Judge: j, Input: input, checkout: input.Claims.Checkout, name: input.Claims.Path}
	signs, err := q.gather(result)
	if result.Archived {
		signs = append(signs, sign{weight: archived, reason: "it lies in an archive"})
	}
	// What a short history does show still counts.
	if total(signs) >= threshold {
		q.conclude(result, signs)
	} else if err != nil {
		result.State, result.Reasons = handoff.UnknownCurrency, []string{err.Error()}
	}
	return result
}

// gather returns the signs that the history holds, and fills in what is true whatever they add up to.
// The error says why there may be more.
func (q *inquiry) gather(result *handoff.Currency) ([]sign, error) {
	if q.checkout == nil {
		return nil, errors.New(q.Claims.Unavailable)
	}
	if q.Model.Task != nil || q.Model.Route != nil {
		return nil, errors.New("in this dialect the stated status or commit says where the work stands, so the history is not weighed")
	}
	if inFolder(q.name, sampleNames) {
		return nil, errors.New("it lies among examples or test data, so the history is not that of its work")
	}
	if q.checkout.Head() == "" {
		return nil, errors.New("the repository has no commit yet")
	}
	if err := q.findOrigin(); err != nil {
		return nil, err
	}
	q.steps = q.readSteps()
	if err := q.readPast(); err != nil {
		return nil, err
	}
	result.CommitsSince = q.past.since
	result.Recent = q.recent()

	succeeded, err := q.successorSigns()
	signs := slices.Concat(q.stepSigns(), q.topicSigns(), succeeded, q.progressSigns(), q.citedSigns(), q.activitySigns())
	for i, step := range q.steps {
		result.DoneIn[i] = q.change(step.doneIn)
	}
	return signs, cmp.Or(err, q.origin.doubt)
}

func (q *inquiry) recent() []handoff.Change {
	var changes []handoff.Change
	for _, commit := range q.past.newest {
		changes = append(changes, q.change(commit))
	}
	return changes
}

func (q *inquiry) conclude(result *handoff.Currency, signs []sign) {
	const mostReasons = 4
	result.State = handoff.Overtaken
	slices.SortStableFunc(signs, func(a, b sign) int { return cmp.Compare(b.weight, a.weight) })
	for _, sign := range signs {
		result.Successor = cmp.Or(result.Successor, sign.successor)
		// A faint sign is named only if the verdict rests on it.
		needed := total(signs[:len(result.Reasons)]) < threshold
		if len(result.Reasons) < mostReasons && (needed || sign.weight >= threshold/2) {
			result.Reasons = append(result.Reasons, sign.reason)
		}
	}
}

func (q *inquiry) change(commit repo.Commit) handoff.Change {
	return handoff.Change{ID: commit.ID, Subject: q.Inert(commit.Subject)}
}

// describe names a commit in a reason.
func (q *inquiry) describe(commit repo.Commit) string {
	return commit.ID[:7] + " " + prose.Quote(q.Inert(commit.Subject))
}
