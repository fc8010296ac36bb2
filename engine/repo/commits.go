package repo

import (
	"fmt"
	"iter"
	"slices"
)

// LastChange returns the newest commit below HEAD that changed a file. Its ID is empty if there is none.
func (r *Repository) LastChange(name string) (Commit, error) {
	// Without this, a file that was never committed would cost a search of the whole history.
	if file, err := r.entryAt(r.head, name); file.id == "" {
		return Commit{}, err
	}
	h := &r.history
	h.mutex.Lock()
	defer h.mutex.Unlock()
	found := func() bool { _, ok := h.changedAt[name]; return ok }
	if err := h.scan(found); !found() {
		return Commit{}, err
	}
	return h.scanned[h.changedAt[name]].Commit, nil
}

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
		w := r.history.walk([]string{tip}, after)
		for {
			r.history.mutex.Lock()
			next, err := w.next()
			r.history.mutex.Unlock()
			if err != nil {
				yield(Commit{}, err)
			}
			if next == nil || !yield(Commit{ID: next.ID, Subject: next.Subject, Body: next.Body, Parents: next.Parents, Time: next.Time}, nil) {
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
		if known[i] == nil {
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

// RenamedTo returns where a missing file went, or nothing. It looks at the
// commits since the given file last changed, and at the 50 newest in any case.
func (r *Repository) RenamedTo(name, since string) (string, error) {
	const leastSearched = 50
	status, err := r.status()
	if err != nil {
		return "", err
	}
	if _, err := r.LastChange(since); err != nil {
		return "", err
	}
	h := &r.history
	h.mutex.Lock()
	depth := max(leastSearched, h.changedAt[since]+1)
	err = h.scan(func() bool { return len(h.scanned) >= depth })
	current := name
	for _, c := range slices.Backward(h.scanned[:min(depth, len(h.scanned))]) {
		if renamed, ok := c.Renamed[current]; ok {
			current = renamed
		}
	}
	h.mutex.Unlock()
	if renamed, ok := status.renamed[current]; ok {
		current = renamed
	}
	if current == name || err != nil {
		return "", err
	}
	if state, err := r.State(current); state == Missing || err != nil {
		return "", err
	}
	return current, nil
}
