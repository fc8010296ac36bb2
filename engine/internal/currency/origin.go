package currency

import (
	"cmp"
	"errors"
	"math"
	"os"
	"time"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

// origin is a handoff's place in the history.
type origin struct {
	// written is the commit that gave the handoff its steps or, for steps that git does not have, the last commit before them.
	// It is empty if the handoff is older than every commit.
	written string
	// commit is that one with its files, if the handoff is part of it.
	commit *repo.Commit
	// revised is the same as written, for its last edit that was neither cosmetic nor a tick. ticked counts a tick too.
	revised, ticked string
	// beforeRevision and beforeTick hold the commits from written up to those.
	beforeRevision, beforeTick map[string]bool
	// isVague says that written is only a bound, as git has no version of a handoff that was ticked since.
	isVague bool
	// doubt says why the handoff may be older than it seems.
	doubt error
}

var (
	errShallow = errors.New("this is a shallow clone with too little history; run git fetch --unshallow")
	errPartial = errors.New("this is a partial clone, which may lack the handoff's earlier versions; clone without --filter")
)

func (c *comparison) findOrigin() error {
	head := c.checkout.Head()
	inHead, err := c.checkout.ContentID(head, c.name)
	if err != nil {
		return err
	}
	if inHead == "" {
		err = c.startOutsideGit()
	} else {
		err = c.startInGit(inHead)
	}
	if err == nil {
		c.origin.beforeRevision, err = c.commitsUpTo(c.origin.revised)
	}
	if err == nil {
		c.origin.beforeTick, err = c.commitsUpTo(c.origin.ticked)
	}
	return err
}

func (c *comparison) commitsUpTo(tip string) (map[string]bool, error) {
	ids := map[string]bool{}
	if tip == "" || tip == c.origin.written {
		return ids, nil
	}
	for commit, err := range c.checkout.Log(tip, c.origin.written) {
		if err != nil {
			return nil, err
		}
		ids[commit.ID] = true
	}
	return ids, nil
}

func (c *comparison) startInGit(inHead string) (err error) {
	earlier := versions{comparison: c, byID: map[string]likeness{}}
	if c.Claims.State == repo.Committed {
		earlier.byID[inHead] = sameText
	}
	from := repo.Version{Commit: repo.Commit{ID: c.checkout.Head()}, Path: c.name}
	if ticked, ok := earlier.oldest(from, sameText); ok {
		from, c.origin.ticked = ticked, ticked.ID
	} else {
		c.origin.ticked, err = c.lastCommitBy(c.savedAt(c.name))
	}
	c.origin.revised = c.origin.ticked
	if revised, ok := earlier.oldest(from, onlyTicked); ok {
		from, c.origin.revised = revised, revised.ID
	}
	c.origin.written = c.origin.revised
	if written, ok := earlier.oldest(from, sameSteps); ok {
		c.origin.written, c.origin.commit = written.ID, &written.Commit
		if len(written.Parents) == 0 && c.checkout.Shallow() {
			c.origin.doubt = errShallow
		}
	}
	return cmp.Or(earlier.err, err)
}

// startOutsideGit places a handoff by the commit or the time that it states, or else by when it was saved.
func (c *comparison) startOutsideGit() error {
	saved, isTicked := c.savedAt(c.name), len(c.finished) > 0
	start, err := c.statedCommit()
	switch {
	case start != "" || err != nil:
	case c.Model.Updated.Valid && c.Model.Updated.Latest.Before(saved):
		start, err = c.lastCommitBy(c.Model.Updated.Latest)
	default:
		start, err = c.lastCommitBy(saved)
		if c.origin.isVague = isTicked && start != "" && err == nil; c.origin.isVague {
			start, err = c.someWayBefore(start)
		}
	}
	c.origin.written, c.origin.revised = start, start
	if isTicked && err == nil {
		c.origin.ticked, err = c.lastCommitBy(saved)
	}
	return err
}

// someWayBefore returns a commit that lies about a sitting's work before another.
func (c *comparison) someWayBefore(tip string) (earlier string, err error) {
	const sitting = 16
	passed := 0
	for commit, err := range c.checkout.Log(tip) {
		if passed++; passed > sitting || err != nil {
			return earlier, err
		}
		earlier = commit.ID
	}
	return earlier, nil
}

// savedAt returns a file's modification time. A text that is not saved is as new as can be.
func (c *comparison) savedAt(name string) time.Time {
	info, err := os.Stat(c.absolute(name))
	if err != nil || c.View.IsUnsaved(c.absolute(name)) {
		return time.Unix(math.MaxInt32*8, 0)
	}
	return info.ModTime()
}

// statedCommit returns the commit of this branch that the handoff states, or nothing.
func (c *comparison) statedCommit() (string, error) {
	for _, claim := range c.Claims.Claims {
		if claim.Kind != handoff.CommitCitation || !claim.Declared || claim.Target == "" {
			continue
		}
		if behind, err := c.checkout.Contains(claim.Target, c.checkout.Head()); behind || err != nil {
			return claim.Target, err
		}
	}
	return "", nil
}

// lastCommitBy returns the commit that the branch itself was at, or nothing before its first.
func (c *comparison) lastCommitBy(moment time.Time) (string, error) {
	wanted := c.checkout.Head()
	for commit, err := range c.checkout.Log(wanted) {
		if err != nil || commit.ID == wanted && !commit.Time.After(moment) {
			return commit.ID, err
		}
		if commit.ID == wanted {
			wanted = commit.FirstParent()
		}
	}
	if c.checkout.Shallow() {
		return "", errShallow
	}
	return "", nil
}
