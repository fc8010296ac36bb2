package repo

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// MergeBase returns the full id of the newest commit that HEAD shares with a revision.
func (r *Repository) MergeBase(revision string) (string, error) {
	base, err := r.git.run(shortAnswer, "merge-base", "--end-of-options", revision, "HEAD")
	if errors.Is(err, errNo) {
		return "", fmt.Errorf("%s and HEAD share no commit; in a shallow clone, fetch more history", revision)
	}
	if err != nil {
		return "", r.whyNoMergeBase(revision, err)
	}
	base = strings.TrimSpace(base)
	if !isFullID(base) {
		return "", errOddOutput
	}
	return base, nil
}

// ChangedFrom lists the paths that differ from a commit, given by its full id, untracked ones included. From no commit, all do.
func (r *Repository) ChangedFrom(base string) (changed []string, err error) {
	if isFullID(base) {
		changed, err = r.git.list("diff-tree", "-r", "-z", "--name-only", "--no-renames", base, r.head, "--")
	} else {
		changed, err = r.tracked()
	}
	if err != nil {
		return nil, err
	}
	status, err := r.status()
	return slices.AppendSeq(slices.Clone(changed), maps.Keys(status.states)), err
}

// whyNoMergeBase puts the common reasons for git's failure in plain words.
func (r *Repository) whyNoMergeBase(revision string, failure error) error {
	if r.head == "" {
		return errors.New("the repository has no commit yet")
	}
	_, err := r.git.run(shortAnswer, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if errors.Is(err, errNo) {
		return fmt.Errorf("the repository has no branch, tag or commit %s; fetch it, or name another", revision)
	}
	return failure
}
