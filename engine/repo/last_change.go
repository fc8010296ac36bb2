package repo

import (
	"math"
	"slices"
)

// LastChange returns the newest commit below HEAD that changed a file. Its ID is empty if there is none.
// Beyond the newest 16 commits of a branch it may pass over a change that was taken back exactly.
func (r *Repository) LastChange(name string) (Commit, error) {
	file, err := r.entryAt(r.head, name)
	if file.id == "" {
		return Commit{}, err
	}
	h := &r.history
	h.mutex.Lock()
	defer h.mutex.Unlock()
	source, err := r.sourceOf(name, file, math.MaxInt)
	if err != nil {
		return Commit{}, err
	}
	if len(source.parents) <= 1 {
		err := h.diff([]*commit{source})
		return source.Commit, err
	}
	// A merge made this content out of several changes, and lists no files itself.
	found := func() bool { _, ok := h.changedAt[name]; return ok }
	if err := h.scan(found); !found() {
		return Commit{}, err
	}
	return h.scanned[h.changedAt[name]].Commit, nil
}

// sourceOf returns the commit from which HEAD has a file, or its absence, and none of whose parents has the same.
// It follows merged branches, but goes no further down the log than the given position.
func (r *Repository) sourceOf(name string, file entry, limit int) (*commit, error) {
	var failure error
	has := func(c *commit) bool {
		isBeyond := c.position > limit || !c.isRead() && len(r.history.commits) > limit
		if isBeyond || failure != nil {
			return false
		}
		var there entry
		there, failure = r.entryAt(c.ID, name)
		return there == file && failure == nil
	}
	for tip := r.head; ; {
		oldest, err := r.history.oldestOnLine(tip, has)
		if err != nil {
			return nil, err
		}
		giver := slices.IndexFunc(oldest.parents, has)
		if giver < 0 {
			return oldest, failure
		}
		tip = oldest.parents[giver].ID
	}
}
