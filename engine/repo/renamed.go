package repo

import "slices"

// So many of the newest commits are searched for a rename in any case, and so many at most. Older renames are found by bisection.
const (
	leastSearched = 50
	mostSearched  = 300
)

// RenamedTo returns where a missing file went, or nothing. It looks at the
// commits since the given file last changed, and at the 50 newest in any case.
func (r *Repository) RenamedTo(name, since string) (string, error) {
	status, err := r.status()
	if err != nil {
		return "", err
	}
	current, err := r.committedName(name, since)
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

// committedName follows a file's renames up to HEAD.
func (r *Repository) committedName(name, since string) (string, error) {
	last, err := r.LastChange(since)
	if err != nil {
		return "", err
	}
	h := &r.history
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if last.ID == "" {
		return h.nameAfterNewest(name, leastSearched)
	}
	oldest := h.byID[last.ID]
	depth := h.depthOf(oldest, r.head)
	if depth <= mostSearched {
		return h.nameAfterNewest(name, max(depth, leastSearched))
	}
	renamed, err := r.nameSince(name, oldest)
	if renamed != name || err != nil {
		return renamed, err
	}
	return h.nameAfterNewest(name, leastSearched)
}

// depthOf counts the commits from a tip down to one that has been read, with both.
func (h *history) depthOf(target *commit, tip string) int {
	depth := 0
	_, _ = h.walk([]string{tip}, nil).find(func(c *commit) bool { // git is not asked, so nothing fails
		depth++
		return c == target
	})
	return depth
}

// nameAfterNewest follows a file through the renames of so many commits.
func (h *history) nameAfterNewest(name string, count int) (string, error) {
	err := h.scan(func() bool { return len(h.scanned) >= count })
	for _, c := range slices.Backward(h.scanned[:min(count, len(h.scanned))]) {
		if renamed, ok := c.Renamed[name]; ok {
			name = renamed
		}
	}
	return name, err
}

// nameSince follows a file from a commit on. For each name it reads only the commit at which that name went.
func (r *Repository) nameSince(name string, oldest *commit) (string, error) {
	for limit := oldest.position; ; {
		there, err := r.entryAt(r.head, name)
		if there.id != "" || err != nil {
			return name, err
		}
		removal, err := r.sourceOf(name, entry{}, limit)
		if err == nil {
			err = r.history.diff([]*commit{removal})
		}
		if err != nil || removal.Renamed[name] == "" {
			return name, err
		}
		name, limit = removal.Renamed[name], removal.position
	}
}
