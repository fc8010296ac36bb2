// Package currency tells from a repository how far a handoff's steps have come, and so whether it is still current.
//
// Proof comes first: a step's condition, or a commit that closes its ticket. The other steps are compared with the
// commits since they were written, by a few plain facts and a fitted model. Where that model is unsure, so is the answer.
package currency

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/model"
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
	// InRepository says that there is a repository, even if git cannot read it.
	InRepository bool
}

// Judge keeps what the handoffs of one run share. Its zero value is ready, and it is safe for concurrent use.
type Judge struct {
	// messages and files are by a commit's id.
	messages  memo.Map[string, *message]
	files     memo.Map[string, *changedFiles]
	histories memo.Map[commitIn, *history]
	// folders and peers hold the names of each folder's handoffs, and what each says, by absolute path.
	folders     memo.Map[string, []string]
	peers       memo.Map[string, *peer]
	uncommitted memo.Map[*workspace.Checkout, []string]
}

// commitIn names a commit in one checkout. Another clone has the same ids, but perhaps another HEAD.
type commitIn struct {
	checkout *workspace.Checkout
	id       string
}

// comparison is the work on one handoff.
type comparison struct {
	*Judge
	Input
	checkout *workspace.Checkout
	name     string
	weights  model.Model
	area     string
	ownEvent func() *event
	origin   origin
	history  *history
	// events holds those of the history that have been read, and commitsRead counts the merged commits too.
	events      []*event
	commitsRead int
	// steps has one for each of the next steps, and finished those that are ticked.
	steps, finished []*step
	result          *handoff.Currency
}

// Of returns a handoff's currency.
func (j *Judge) Of(input Input) *handoff.Currency {
	c := j.newComparison(input, model.Shipped()[Question])
	err := c.compare()
	for i, s := range c.steps {
		c.result.Steps[i], c.result.DoneIn[i] = s.Progress, c.change(s.doneIn)
	}
	switch {
	case c.result.Archived:
		c.overtake("it lies in an archive")
	case len(c.steps) > 0 && c.result.FirstLeft() < 0:
		c.overtake("every step is done")
	case err != nil && c.result.State != handoff.Overtaken && !c.isProvedOpen():
		c.result.State, c.result.Reasons, c.result.Doubt = handoff.UnknownCurrency, []string{err.Error()}, handoff.Uncompared
		if !c.InRepository || c.exemption() != nil {
			c.result.Doubt = handoff.NoDoubt
		}
	}
	return c.result
}

func (j *Judge) newComparison(input Input, weights model.Model) *comparison {
	c := &comparison{Judge: j, Input: input, checkout: input.Claims.Checkout, name: input.Claims.Path, weights: weights}
	c.area, c.ownEvent = c.findArea(), sync.OnceValue(c.findOwnEvent)
	c.readSteps()
	c.result = &handoff.Currency{
		State: handoff.Current, Archived: inFolder(c.name, archiveNames), Explained: map[string]bool{},
		Steps: make([]handoff.Progress, len(c.steps)), DoneIn: make([]handoff.Change, len(c.steps)),
	}
	return c
}

// compare fills in the result. The error says why the history may hold more than was found.
func (c *comparison) compare() error {
	if c.checkout == nil {
		return errors.New(c.Claims.Unavailable)
	}
	c.describeCheckout()
	if !inFolder(c.name, sampleNames) {
		c.testConditions()
	}
	if err := c.exemption(); err != nil {
		return err
	}
	if err := c.findOrigin(); err != nil {
		return err
	}
	c.history = c.histories.Get(commitIn{c.checkout, c.origin.written}, func() *history { return c.readHistory(c.tips()...) })
	if c.history.err != nil {
		return c.history.err
	}
	c.describeHistory()
	c.proveByTickets()
	// Each goes on past another's failure, as what a short history does show still counts.
	return cmp.Or(c.guess(), c.findSuccessor(), c.dateConditions(), c.origin.doubt)
}

// exemption says why the history is not that of the handoff's work, or is nil.
func (c *comparison) exemption() error {
	switch {
	case c.Model.Task != nil || c.Model.Route != nil:
		return errors.New("in this dialect the stated status or commit says where the work stands, so the history is not weighed")
	case inFolder(c.name, sampleNames):
		return errors.New("it lies among examples or test data, so the history is not that of its work")
	case c.checkout != nil && c.checkout.Head() == "":
		return errors.New("the repository has no commit yet")
	}
	return nil
}

// isProvedOpen reports that no commit could change where to start.
func (c *comparison) isProvedOpen() bool {
	first := c.result.FirstLeft()
	return first >= 0 && c.steps[first].Proved
}

func (c *comparison) describeHistory() {
	since, commits := c.origin.written, c.history.commits
	// The commits before a vague origin's tick are compared, but are not known to have come after the handoff.
	if c.origin.isVague {
		since = c.origin.ticked
		commits = slices.DeleteFunc(slices.Clone(commits), func(commit *repo.Commit) bool { return c.origin.beforeTick[commit.ID] })
	}
	c.result.Since, c.result.CommitsSince = since, len(commits)
	for _, commit := range atMost(commits, mostRecent) {
		c.result.Recent = append(c.result.Recent, c.change(commit))
	}
}

func (c *comparison) describeCheckout() {
	namesBranch := func(outcome handoff.Outcome) bool {
		return slices.ContainsFunc(c.Claims.Claims, func(claim handoff.Claim) bool {
			return claim.Kind == handoff.BranchCitation && claim.Outcome == outcome
		})
	}
	c.result.NamesBranch = namesBranch(handoff.Held)
	c.result.NamesAnotherBranch = namesBranch(handoff.Failed) && !c.result.NamesBranch
	c.result.Uncommitted = c.uncommitted.Get(c.checkout, func() (work []string) {
		names, _ := c.checkout.Uncommitted() // the status was read when the checkout was opened
		for _, name := range slices.DeleteFunc(names, find.NamedLikeHandoff) {
			work = append(work, c.Inert(name))
		}
		return work
	})
}

func (c *comparison) overtake(reason string) {
	if c.result.State != handoff.Overtaken {
		c.result.Reasons = nil
	}
	c.result.State, c.result.Doubt = handoff.Overtaken, handoff.NoDoubt
	c.result.Reasons = append(c.result.Reasons, reason)
}

func (c *comparison) change(commit *repo.Commit) handoff.Change {
	if commit == nil {
		return handoff.Change{}
	}
	return handoff.Change{ID: commit.ID, Subject: c.Inert(commit.Subject)}
}

// describe names a commit in a reason.
func (c *comparison) describe(commit *repo.Commit) string {
	name := commit.ID[:7] + " " + prose.Quote(c.Inert(commit.Subject))
	if c.history.isFetched[commit.ID] {
		name += " (fetched, but not pulled)"
	}
	return name
}
