package repo

import (
	"iter"
	"slices"
	"strings"
)

// HasRemote reports whether the repository has a remote.
func (r *Repository) HasRemote() bool { return r.remote }

func (refs references) remoteTips() []string {
	var tips []string
	for _, ref := range refs.all {
		if ref.remote {
			tips = append(tips, ref.id)
		}
	}
	return tips
}

// Pushed reports whether a commit, given by its full id, is on a remote branch.
func (r *Repository) Pushed(id string) (bool, error) {
	refs, err := r.refs()
	if err != nil {
		return false, err
	}
	return r.Contains(id, refs.remoteTips()...)
}

// Unpushed is like [Repository.Log], for the commits up to a tip that are on no remote branch.
// Where a push may have left no trace in this clone, it yields an [ErrUnanswered] in their place.
func (r *Repository) Unpushed(tip string) iter.Seq2[Commit, error] {
	pushed, err := r.Pushed(tip)
	if err == nil && !pushed {
		err = r.whyPushesMayNotShow()
	}
	if err != nil {
		return func(yield func(Commit, error) bool) { yield(Commit{}, err) }
	}
	refs, _ := r.refs() // Pushed has given the error
	return r.Log(tip, refs.remoteTips()...)
}

// whyPushesMayNotShow returns nil if each push of the work that is checked out has left a remote branch here.
func (r *Repository) whyPushesMayNotShow() error {
	refs, err := r.refs()
	if err != nil {
		return err
	}
	has := func(name string) bool {
		return slices.ContainsFunc(refs.all, func(ref reference) bool { return ref.remote && ref.name == name })
	}
	followsAll, upstream := false, ""
	for _, s := range r.settings {
		followsAll = followsAll || strings.HasSuffix(s.key, ".fetch") && strings.Contains(s.value, "refs/heads/*:refs/remotes/")
		if s.key == "branch."+refs.current+".merge" {
			upstream = strings.TrimPrefix(s.value, "refs/heads/")
		}
	}
	switch {
	case !r.remote:
		return unanswered("this clone has no remote")
	case refs.current == "":
		return unanswered("HEAD is detached, so no branch is checked out")
	case upstream != "" && !has(upstream):
		return unanswered("this clone lacks the branch's upstream, which may have been merged and deleted")
	case upstream == "" && (!followsAll || r.shallow):
		return unanswered("this clone follows only a part of its remote, and the branch has no upstream")
	}
	return nil
}
