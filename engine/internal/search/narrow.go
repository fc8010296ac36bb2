package search

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/repo"
)

// Sort puts the files in the order of their names. Where several paths were searched, or a symlink
// was followed, it also keeps each file once: as it was named, if it was.
func (s *Search) Sort(severalPaths bool) {
	byPath := func(a, b File) int { return strings.Compare(a.Path, b.Path) }
	if !slices.IsSortedFunc(s.Found, byPath) {
		slices.SortStableFunc(s.Found, byPath)
	}
	if !severalPaths && !s.followedLink {
		return
	}
	first := make(map[string]int, len(s.Found))
	kept := s.Found[:0]
	for _, file := range s.Found {
		i, seen := first[file.Absolute]
		if !seen {
			first[file.Absolute] = len(kept)
			kept = append(kept, file)
		} else if file.Doubt == (Doubt{}) {
			kept[i].Doubt, kept[i].LockedOnly = Doubt{}, false
		}
	}
	s.Found = kept
}

// Keep drops the files that the caller does not want.
func (s *Search) Keep(wanted func(path string) bool) error {
	kept := s.Found[:0]
	for _, file := range s.Found {
		if err := s.View.Context.Err(); err != nil {
			return err
		}
		if wanted(file.Path) {
			kept = append(kept, file)
		} else {
			s.PassedOver = append(s.PassedOver, file)
		}
	}
	s.Found = kept
	return nil
}

// KeepChangedSince drops the files that are the same as at the merge base with a revision, and whose dependencies are too.
// Where git cannot tell, it drops the rest of that repository's files, and returns the one that it stopped at with its Fault.
func (s *Search) KeepChangedSince(revision string, dependenciesOf func(*File) []string) (stopped []File, anyAnswered bool) {
	lists := changeLists{}
	unanswered := map[string]bool{}
	unknown := "git cannot tell whether it changed since " + revision
	kept := s.Found[:0]
	for _, file := range s.Found {
		root, _ := s.View.Locate(file.Absolute)
		if unanswered[root] {
			s.Skipped = append(s.Skipped, Skipped{Path: file.Path, Reason: unknown})
			continue
		}
		changed, err := s.hasChanged(file, revision, lists)
		anyAnswered = anyAnswered || err == nil
		switch {
		case err != nil:
			file.Fault = fmt.Errorf("cannot tell whether %s changed since %s: %w", file.Path, revision, err)
			stopped = append(stopped, file)
			// Files that lie in no repository have nothing in common, so each is reported.
			unanswered[root] = root != ""
		case changed || s.anyChanged(root, dependenciesOf(&file), lists):
			kept = append(kept, file)
		default:
			s.Skipped = append(s.Skipped, Skipped{Path: file.Path, Reason: "it has not changed since " + revision})
		}
	}
	s.Found = kept
	return stopped, anyAnswered
}

// changeLists holds the changed paths of each repository, sorted.
type changeLists map[string][]string

// anyChanged reports whether a cited file has changed, or a cited folder is gone. A citation may start at any folder.
func (s *Search) anyChanged(root string, cited []string, lists changeLists) bool {
	if len(cited) == 0 {
		return false
	}
	names := map[string]bool{}
	for _, name := range cited {
		names[strings.TrimPrefix(path.Clean("/"+strings.ReplaceAll(name, `\`, "/")), "/")] = true
	}
	isCited := func(name string) bool {
		for more := true; more; _, name, more = strings.Cut(name, "/") {
			if names[name] {
				return true
			}
		}
		return false
	}
	for _, changed := range lists[root] {
		if isCited(changed) {
			return true
		}
		for folder := path.Dir(changed); folder != "."; folder = path.Dir(folder) {
			if isCited(folder) && !s.View.Exists(filepath.Join(root, folder)) {
				return true
			}
		}
	}
	return false
}

func (s *Search) hasChanged(file File, revision string, lists changeLists) (bool, error) {
	root, name := s.View.Locate(file.Absolute)
	checkout, err := s.View.Checkout(root)
	if err != nil {
		return false, err
	}
	if _, known := lists[root]; !known {
		lists[root], err = checkout.ChangedSince(revision)
		if err != nil {
			return false, err
		}
		slices.Sort(lists[root])
	}
	_, listed := slices.BinarySearch(lists[root], name)
	// Git lists no ignored file as untracked, but it is.
	state, err := checkout.State(name)
	return listed || state != repo.Committed, err
}
