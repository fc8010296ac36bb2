package currency

import (
	"errors"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

// origin is a handoff's place in the history. Both commits are full ids.
type origin struct {
	// written is the commit that gave the handoff its steps or, for one that git does not have, the last commit before it.
	written string
	// revised is the same for its last edit that was more than cosmetic.
	revised string
	// committed says that the handoff is part of those commits.
	committed bool
	// doubt says why the handoff may be older than it seems.
	doubt error
}

var (
	errShallow = errors.New("this is a shallow clone with too little history; run git fetch --unshallow")
	errPartial = errors.New("this is a partial clone, which may lack the handoff's earlier versions; clone without --filter")
	errNoStart = errors.New("git does not have the handoff, and it states neither a commit of this branch nor a time to start from")
)

func (q *inquiry) findOrigin() error {
	head := q.checkout.Head()
	inHead, err := q.checkout.ContentID(head, q.name)
	if err != nil {
		return err
	}
	if inHead == "" {
		return q.startAsStated()
	}
	earlier := versions{inquiry: q, byID: map[string]likeness{}}
	if q.Claims.State == repo.Committed {
		earlier.byID[inHead] = sameText
	}
	q.origin = origin{written: head, revised: head}
	from := version{commit: head, name: q.name}
	if revised, ok := earlier.oldest(from, sameText); ok {
		from, q.origin.revised = revised, revised.commit
	}
	written, ok := earlier.oldest(from, sameSteps)
	if earlier.err != nil {
		return earlier.err
	}
	if ok {
		q.origin.written, q.origin.committed = written.commit, true
	}
	if q.origin.committed && len(written.parents) == 0 && q.checkout.Shallow() {
		q.origin.doubt = errShallow
	}
	return nil
}

// startAsStated places a handoff that git does not have. File times are never used, as a copy or a checkout changes them.
func (q *inquiry) startAsStated() error {
	start, err := q.statedStart()
	if err != nil {
		return err
	}
	if start == "" && q.checkout.Shallow() {
		return errShallow
	}
	if start == "" {
		return errNoStart
	}
	q.origin = origin{written: start, revised: start}
	return nil
}

// statedStart returns the commit that the handoff states or else the last before its time, or nothing.
func (q *inquiry) statedStart() (string, error) {
	head := q.checkout.Head()
	for _, claim := range q.Claims.Claims {
		if claim.Kind != handoff.CommitCitation || !claim.Declared || claim.Target == "" {
			continue
		}
		if behind, err := q.checkout.Contains(claim.Target, head); behind || err != nil {
			return claim.Target, err
		}
	}
	if !q.Model.Updated.Valid {
		return "", nil
	}
	line := firstParents{wanted: head}
	for commit, err := range q.checkout.Log(head) {
		if err != nil {
			return "", err
		}
		if line.takes(commit) && !commit.Time.After(q.Model.Updated.Latest) {
			return commit.ID, nil
		}
	}
	return "", nil
}

// firstParents picks, from a log, the line of commits that a branch itself went through.
type firstParents struct{ wanted string }

func (f *firstParents) takes(commit repo.Commit) bool {
	if commit.ID != f.wanted {
		return false
	}
	f.wanted = ""
	if len(commit.Parents) > 0 {
		f.wanted = commit.Parents[0]
	}
	return true
}
