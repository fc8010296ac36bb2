package find

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/repo"
)

// KeepChangedSince drops the files that are the same as at the merge base with a revision, and whose dependencies are too.
// A repository in which git cannot tell is given up. That is an error if it is the only one, or unless the search keeps going.
func (s *Search) KeepChangedSince(revision string, keepGoing bool, dependenciesOf func(*File) []string) error {
	lists, unanswered := changeLists{}, map[string]bool{}
	var firstFault error
	anyAnswered := false
	kept := s.Files[:0]
	for _, file := range s.Files {
		root, _ := s.View.Locate(file.Absolute)
		if unanswered[root] {
			s.Skipped = append(s.Skipped, Skipped{Path: file.Path, Reason: "git cannot tell whether it changed since " + revision})
			continue
		}
		changed, err := s.hasChanged(file, revision, lists)
		anyAnswered = anyAnswered || err == nil
		switch {
		case err != nil:
			file.Fault = fmt.Errorf("cannot tell whether %s changed since %s: %w", file.Path, revision, err)
			firstFault = cmp.Or(firstFault, file.Fault)
			// Files that lie in no repository have nothing in common, so each is reported.
			loss := "this file was not checked"
			if root != "" {
				unanswered[root], loss = true, "this repository's handoffs were not checked"
			}
			s.giveUp(file, loss)
		case changed || s.anyChanged(root, dependenciesOf(&file), lists):
			kept = append(kept, file)
		default:
			s.Skipped = append(s.Skipped, Skipped{Path: file.Path, Reason: "it has not changed since " + revision})
		}
	}
	s.Files = kept
	if keepGoing && anyAnswered {
		return nil
	}
	return firstFault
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
