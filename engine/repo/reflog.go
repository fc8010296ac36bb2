package repo

import (
	"slices"
	"strings"
)

// readReflog maps each authorship to the commits that have it and that this clone was ever at, newest first.
// A rebase or an amend makes a new commit, but keeps the author and the author's time.
func (r *Repository) readReflog() (map[string][]string, error) {
	out, err := r.git.run(longAnswer, "rev-list", "--no-walk", "--reflog", "--encoding=UTF-8", "--format=%H %at %ae", "--")
	byAuthorship := map[string][]string{}
	for line := range strings.Lines(out) {
		id, authorship, _ := strings.Cut(strings.TrimSpace(line), " ")
		if isFullID(id) {
			byAuthorship[authorship] = append(byAuthorship[authorship], id)
		}
	}
	return byAuthorship, err
}

// Drafts returns the commits that a rebase or an amend may have turned into the one with this full id, oldest first.
// Only the clone in which that happened has them.
func (r *Repository) Drafts(id string) ([]string, error) {
	reflog, err := r.reflog()
	if err != nil {
		return nil, err
	}
	address, seconds, err := r.authorOf(id)
	if err != nil {
		return nil, err
	}
	var drafts []string
	for _, other := range slices.Backward(reflog[seconds+" "+address]) {
		// A script makes many commits in one second. Those that HEAD has were not replaced.
		kept, err := r.Contains(other, r.head)
		if err != nil {
			return nil, err
		}
		if !kept {
			drafts = append(drafts, other)
		}
	}
	return drafts, nil
}
