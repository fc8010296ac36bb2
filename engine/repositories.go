package engine

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/repo"
)

// opened is a repository, or why there is none.
type opened struct {
	repository *repo.Repository
	err        error
}

// projectOf returns the repository that holds a path, or else the working folder.
func (l *Linter) projectOf(absolute string) string {
	if root, ok := repo.Root(absolute); ok {
		return root
	}
	return l.workdir
}

// locate returns the root of a file's repository and the file's path in it. It starts no process.
func (r *run) locate(absolute string) (root, name string) {
	type place struct{ folder, root string }
	at := memoize(&r.places, filepath.Dir(absolute), func() place {
		folder := resolved(filepath.Dir(absolute))
		root, _ := repo.Root(folder)
		return place{folder, root}
	})
	name, _ = relative(at.root, filepath.Join(at.folder, filepath.Base(absolute)))
	return at.root, name
}

func (r *run) inRepository(document *Document) bool {
	root, _ := r.locate(document.absolute)
	return root != ""
}

func (r *run) open(root string) (*repo.Repository, error) {
	if root == "" {
		return nil, repo.ErrNoRepository
	}
	result := memoize(&r.repositories, root, func() opened {
		open := repo.Open
		if r.linter.options.Committing {
			open = repo.OpenForCommit
		}
		repository, err := open(root)
		if err == nil {
			err = repository.Warm()
		}
		return opened{repository, err}
	})
	if result.err != nil {
		return nil, result.err
	}
	return result.repository, nil
}

func (r *run) close() {
	for _, get := range r.repositories.values.Range {
		if repository := get.(func() opened)().repository; repository != nil {
			_ = repository.Close() // it was only read
		}
	}
}

// keepChanged drops the files that are the same as at the merge base.
func (r *run) keepChanged() error {
	revision := r.linter.options.ChangedSince
	if revision == "" {
		return nil
	}
	changed := map[string][]string{}
	kept := r.targets[:0]
	for _, t := range r.targets {
		root, name := r.locate(t.absolute)
		repository, err := r.open(root)
		if _, known := changed[root]; !known && err == nil {
			changed[root], err = repository.ChangedSince(revision)
			slices.Sort(changed[root])
		}
		state := repo.Missing
		if err == nil {
			state, err = repository.State(name)
		}
		if err != nil {
			return fmt.Errorf("cannot tell whether %s changed since %s: %w", t.path, revision, err)
		}
		// Git lists no ignored file as untracked, but it is.
		if _, differs := slices.BinarySearch(changed[root], name); differs || state != repo.Committed || !t.onDisk {
			kept = append(kept, t)
		} else {
			r.skipped = append(r.skipped, Candidate{t.path, "it has not changed since " + revision})
		}
	}
	r.targets = kept
	return nil
}
