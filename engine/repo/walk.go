package repo

// mark is what a walk knows of a commit.
type mark byte

const (
	unmarked mark = iota
	wanted
	excluded
)

// walk visits the commits that can be reached from some tips, but from none of some others.
type walk struct {
	history  *history
	position int
	// marks goes by the commits' numbers, and pending counts the wanted ones that are still to come.
	marks           []mark
	pending         int
	firstParentOnly bool
}

// walk needs the history's lock, as the walk's own methods do.
func (h *history) walk(tips, others []string) walk {
	w := walk{history: h, position: len(h.commits)}
	// Nothing before the first of them can be reached.
	begin := func(id string, as mark) {
		from := h.node(id)
		w.mark(from, as)
		if from.isRead() {
			w.position = min(w.position, from.position)
		}
	}
	for _, id := range tips {
		begin(id, wanted)
	}
	for _, id := range others {
		begin(id, excluded)
	}
	return w
}

func (w *walk) markOf(c *commit) mark {
	if c.number >= len(w.marks) {
		return unmarked
	}
	return w.marks[c.number]
}

// mark never takes an exclusion back.
func (w *walk) mark(c *commit, as mark) {
	before := w.markOf(c)
	if as <= before {
		return
	}
	if c.number >= len(w.marks) {
		w.marks = append(w.marks, make([]mark, len(w.history.byID)-len(w.marks))...)
	}
	w.marks[c.number] = as
	if as == wanted {
		w.pending++
	} else if before == wanted {
		w.pending--
	}
}

// next returns nil at the end.
func (w *walk) next() (*commit, error) {
	for w.pending > 0 {
		current, err := w.history.at(w.position)
		if current == nil {
			return nil, err
		}
		w.position++
		own := w.markOf(current)
		for i, parent := range current.parents {
			if i == 0 || own == excluded || !w.firstParentOnly {
				w.mark(parent, own)
			}
		}
		if own == wanted {
			w.pending--
			return current, nil
		}
	}
	return nil, nil
}

// fill adds the next commit to a batch, and then as many as fit and can be had without waiting for git.
func (w *walk) fill(batch []*commit) ([]*commit, error) {
	for len(batch) == 0 || len(batch) < cap(batch) && w.position < len(w.history.commits) {
		current, err := w.next()
		if current == nil {
			return batch, err
		}
		batch = append(batch, current)
	}
	return batch, nil
}

// take returns the next commits with their files, at most limit of them if that is positive.
func (w *walk) take(limit int) ([]*commit, error) {
	var taken []*commit
	for limit <= 0 || len(taken) < limit {
		current, err := w.next()
		if err != nil {
			return nil, err
		} else if current == nil {
			break
		}
		taken = append(taken, current)
	}
	return taken, w.history.diff(taken)
}

// find returns the first commit that matches, or nil.
func (w walk) find(matches func(*commit) bool) (*commit, error) {
	for {
		if current, err := w.next(); current == nil || matches(current) {
			return current, err
		}
	}
}
