package repo

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
)

// sourceOf returns the commit that "git log -1 TIP -- NAME" would print, or none if the tip lacks the file.
// That command would cost a process for each handoff, so the diffs of the commits are read once for all files.
func (r *Repository) sourceOf(tip, name string) (Commit, error) {
	content, err := r.ContentID(tip, name)
	if content == "" {
		return Commit{}, err
	}
	var source *Commit
	for tip != "" {
		source, err = r.firstToChange(tip, name)
		if err != nil {
			return Commit{}, err
		}
		merged := source.Parents[min(1, len(source.Parents)):]
		tip, err = r.firstToHave(merged, name, content)
		if err != nil {
			return Commit{}, err
		}
	}
	return r.oneWithFiles(*source)
}

// scan is a pass down a line of first parents, which the paths below one entry of the root folder share.
type scan struct {
	mutex sync.Mutex
	// top is that entry, and next the commit at which the pass goes on, unless err has stopped it.
	top, next string
	err       error
	passed    int
	// changedIn holds the newest commit that changed each file and folder.
	changedIn map[string]*Commit
}

// longScan is how many commits are compared at a time, at most.
const longScan = 256

// firstToChange goes down from a tip that has a file, to the first commit that has it otherwise than its first parent.
func (r *Repository) firstToChange(tip, name string) (*Commit, error) {
	top, _, _ := strings.Cut(name, "/")
	s := r.scans.Get(tip+":"+top, func() *scan { return &scan{top: top, next: tip, changedIn: map[string]*Commit{}} })
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.changedIn[name] == nil {
		switch {
		case s.err != nil:
			return nil, s.err
		case s.next == "": // no diff shows a submodule that is set to be ignored
			return nil, errNo
		// Far down, git's own search takes half the time. It costs a process, so only one file gets it.
		case s.passed >= longScan && !r.searchedAlone.Swap(true):
			s.changedIn[name], s.err = r.searchAlone(s.next, name)
		default:
			s.err = r.extend(s)
		}
	}
	return s.changedIn[name], nil
}

func (r *Repository) searchAlone(tip, name string) (*Commit, error) {
	id, err := r.git.run(shortAnswer, "rev-list", "-1", tip, "--", ":(literal)"+name)
	if err != nil {
		return nil, err
	}
	line, err := r.log.firstParents(strings.TrimSpace(id), 1)
	if err != nil {
		return nil, err
	}
	return line[0], nil
}

// extend takes in the next commits, up to the first that git cannot compare, as in a partial clone.
func (r *Repository) extend(s *scan) error {
	line, err := r.log.firstParents(s.next, min(4+s.passed, longScan))
	if err != nil {
		return err
	}
	s.next, s.passed = line[len(line)-1].FirstParent(), s.passed+len(line)
	// To compare only the root folders takes git less than half the time, and rules out most commits.
	tops, topErr := r.topDiffs.ofCommits(line)
	var candidates []*Commit
	for i, diff := range tops {
		if slices.Contains(diff.files, s.top) {
			candidates = append(candidates, line[i])
		}
	}
	diffs, err := r.diffs.ofCommits(candidates)
	for i, diff := range diffs {
		for _, name := range diff.files {
			for ; name != "."; name = path.Dir(name) {
				s.changedIn[name] = cmp.Or(s.changedIn[name], candidates[i])
			}
		}
	}
	return cmp.Or(err, topErr)
}
