package repo

// OldestOnLine goes down the first parents of a tip, given by its full id, for as long as has is true of them, and returns
// the last such commit, without its files. It takes has to be true of the tip. It asks about few commits, so beyond the
// newest 16 it may pass over a stretch of which has is false.
func (r *Repository) OldestOnLine(tip string, has func(id string) bool) (Commit, error) {
	h := &r.history
	h.mutex.Lock()
	defer h.mutex.Unlock()
	oldest, err := h.oldestOnLine(tip, func(c *commit) bool {
		// The caller may take long, and may have questions of its own.
		h.mutex.Unlock()
		defer h.mutex.Lock()
		return has(c.ID)
	})
	if err != nil {
		return Commit{}, err
	}
	return oldest.withoutFiles(), nil
}

// oldestOnLine looks at each of the newest commits, then doubles its stride, and then bisects.
func (h *history) oldestOnLine(tip string, has func(*commit) bool) (*commit, error) {
	const lookedAtEach = 16
	oldest, err := h.ancestor(h.node(tip), 0)
	if err != nil {
		return nil, err
	}
	if oldest == nil {
		return nil, errOddOutput
	}
	// tryStep moves oldest down by so many commits, if has is true there.
	tryStep := func(generations int) bool {
		var older *commit
		if err == nil {
			older, err = h.ancestor(oldest, generations)
		}
		if older == nil || !has(older) {
			return false
		}
		oldest = older
		return true
	}
	stride := 1
	for passed := 1; tryStep(stride); {
		passed += stride
		if passed >= lookedAtEach {
			stride = passed
		}
	}
	// From here on, the commit one stride below the oldest is known to lack it.
	for stride > 1 {
		half := stride / 2
		if tryStep(half) {
			stride -= half
		} else {
			stride = half
		}
	}
	return oldest, err
}

// ancestor follows so many first parents, and reads the log as far as that. It returns nil past the first commit.
func (h *history) ancestor(from *commit, generations int) (*commit, error) {
	for {
		for !from.isRead() {
			if next, err := h.at(len(h.commits)); next == nil && !from.isRead() {
				return nil, err
			}
		}
		if generations == 0 {
			return from, nil
		}
		if len(from.parents) == 0 {
			return nil, nil
		}
		from, generations = from.parents[0], generations-1
	}
}
