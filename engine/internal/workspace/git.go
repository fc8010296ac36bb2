package workspace

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// place is where a folder really is, and the root of its repository, if it has one.
type place struct {
	folder, root string
	// shortRoot is the way from the workspace to the root.
	shortRoot string
}

func (v *View) placeOf(path string) place {
	spelt := filepath.Dir(path)
	return v.places.Get(spelt, func() place {
		folder := Real(spelt)
		root, ok := repo.Root(folder)
		if !ok {
			return place{folder: folder}
		}
		return place{folder, root, v.Short(root)}
	})
}

// RepositoryName returns the way from the workspace to the root of a file's repository, or nothing outside one.
func (v *View) RepositoryName(path string) string { return v.placeOf(path).shortRoot }

// Locate returns the root of a file's repository, and the file's path in it.
// The root is empty outside a repository. It starts no process.
func (v *View) Locate(path string) (root, name string) {
	at := v.placeOf(path)
	name, _ = Relative(at.root, filepath.Join(at.folder, filepath.Base(path)))
	return at.root, name
}

// Checkout is a repository as it would stand if the unsaved texts were saved.
type Checkout struct {
	*repo.Repository
	view *View
}

// opened is a checkout, or why there is none.
type opened struct {
	checkout *Checkout
	err      error
}

// Checkout opens the repository at a root that [View.Locate] gave, once for the whole run.
func (v *View) Checkout(root string) (*Checkout, error) {
	if root == "" {
		return nil, repo.ErrNoRepository
	}
	result := v.checkouts.Get(root, func() opened {
		repository, err := repo.Open(v.Context, root, repo.Options{Committing: v.Committing, ListCommits: true})
		if err != nil {
			return opened{err: err}
		}
		return opened{&Checkout{repository, v}, nil}
	})
	if result.err != nil {
		return nil, result.err
	}
	return result.checkout, nil
}

// Close ends the run's git processes.
func (v *View) Close() {
	for result := range v.checkouts.Values {
		if result.checkout != nil {
			_ = result.checkout.Close() // it was only read
		}
	}
}

// State is like [repo.Repository.State], but judges a file by its unsaved text.
func (c *Checkout) State(name string) (repo.State, error) {
	state, err := c.Repository.State(name)
	path := filepath.Join(c.Dir(), name)
	text, unsaved := c.view.unsaved[path]
	textMatters := state != repo.Ignored && state != repo.Foreign
	if err != nil || !unsaved || !textMatters || isSaved(path, text) {
		return state, err
	}
	committed, err := c.Content(c.Head(), name, tree.MaxBytes+1)
	switch {
	case committed == nil && state != repo.Modified:
		return repo.Untracked, err
	case committed != nil && bytes.Equal(committed, text):
		return repo.Committed, err
	}
	return repo.Modified, err
}

// ChangedSince lists the paths that differ from the merge base of HEAD and a revision, untracked ones included.
// In a submodule, unless the run starts inside it, the revision is one of the repository around it,
// and the comparison starts at the commit that was recorded there.
func (c *Checkout) ChangedSince(revision string) ([]string, error) {
	base, err := c.baseOf(revision)
	if err != nil {
		return nil, err
	}
	return c.ChangedFrom(base)
}

// baseOf returns nothing for a submodule that is new, or that lacks the recorded commit.
func (c *Checkout) baseOf(revision string) (string, error) {
	_, startsInside := Relative(c.Dir(), c.view.root)
	root, folder := c.view.Locate(c.Dir())
	if startsInside || root == "" {
		return c.MergeBase(revision)
	}
	outer, err := c.view.Checkout(root)
	if err != nil || !outer.hasSubmodule(folder) {
		return c.MergeBase(revision)
	}
	base, err := outer.baseOf(revision)
	if err != nil {
		return "", err
	}
	recorded, err := outer.ContentID(base, folder)
	if err != nil {
		return "", err
	}
	return c.Resolve(recorded)
}

func (c *Checkout) hasSubmodule(folder string) bool {
	folders, _ := c.Submodules() // one that cannot be told to be a submodule is asked for the revision itself
	return slices.Contains(folders, folder)
}

func isSaved(path string, text []byte) bool {
	saved, err := ReadFile(path, tree.MaxBytes)
	return err == nil && bytes.Equal(saved, text)
}
