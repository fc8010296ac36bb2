package repo

import (
	"fmt"
	"iter"
	"slices"
)

// Between returns the commits that lead up to tip but to none of the others, newest first. All are full ids.
func (r *Repository) Between(tip string, after ...string) ([]Commit, error) {
	return r.list(tip, after, 0)
}

// Recent returns at most limit commits, newest first, starting at a full id.
func (r *Repository) Recent(tip string, limit int) ([]Commit, error) {
	return r.list(tip, nil, max(limit, 1))
}

func (r *Repository) list(tip string, after []string, limit int) ([]Commit, error) {
	r.history.mutex.Lock()
	defer r.history.mutex.Unlock()
	w := r.history.walk([]string{tip}, after)
	taken, err := w.take(limit)
	commits := make([]Commit, len(taken))
	for i, c := range taken {
		commits[i] = c.Commit
	}
	return commits, err
}

// Log yields the commits that [Repository.Between] returns, but without their files, which are the slow part.
// It reads no further than it is asked to, and ends after an error.
func (r *Repository) Log(tip string, after ...string) iter.Seq2[Commit, error] {
	return func(yield func(Commit, error) bool) {
		r.history.mutex.Lock()
		w := r.history.walk([]string{tip}, after)
		r.history.mutex.Unlock()
		// Other handoffs wait for the lock, so it is taken once for many commits.
		for batch := make([]*commit, 0, 64); ; {
			var err error
			r.history.mutex.Lock()
			batch, err = w.fill(batch[:0])
			r.history.mutex.Unlock()
			for _, c := range batch {
				if !yield(c.withoutFiles(), nil) {
					return
				}
			}
			if err != nil {
				yield(Commit{}, err)
			}
			if err != nil || len(batch) == 0 {
				return
			}
		}
	}
}

// WithFiles returns commits that [Repository.Log] gave, with their files.
func (r *Repository) WithFiles(commits ...Commit) ([]Commit, error) {
	h := &r.history
	h.mutex.Lock()
	defer h.mutex.Unlock()
	known := make([]*commit, len(commits))
	for i, c := range commits {
		known[i] = h.byID[c.ID]
		if known[i] == nil || !known[i].isRead() {
			return nil, fmt.Errorf("the commit %q is not from this repository's log", c.ID)
		}
	}
	if err := h.diff(known); err != nil {
		return nil, err
	}
	whole := make([]Commit, len(known))
	for i, c := range known {
		whole[i] = c.Commit
	}
	return whole, nil
}

// Contains reports whether a commit is one of the tips or leads up to one. All are full ids.
func (r *Repository) Contains(id string, tips ...string) (bool, error) {
	r.history.mutex.Lock()
	defer r.history.mutex.Unlock()
	if slices.Contains(tips, id) {
		return true, nil
	}
	reached, err := r.history.walk(tips, nil).find(func(c *commit) bool { return slices.Contains(c.Parents, id) })
	return reached != nil, err
}
