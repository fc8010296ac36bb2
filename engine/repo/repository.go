// Package repo answers questions about a git repository. It only reads, runs
// none of the repository's configured programs, and starts a fixed number of
// processes for it and for each submodule, however many questions are asked. Paths are relative to the root, with "/".
package repo

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/internal/memo"
)

// Repository is a working tree and its history. It is safe for concurrent use.
type Repository struct {
	git     *git
	tree    *os.Root
	head    string
	shallow bool
	remote  bool
	// committing says that what is staged counts as committed.
	committing bool

	index      func() (index, error)
	byName     func() map[string][]string
	byFold     func() map[string]string
	reflog     func() (map[string][]string, error)
	blindSpot  func() error
	submodules func() ([]submodule, error)
	status     func() (worktreeStatus, error)
	refs       func() (references, error)

	trees       memo.Map[string, parsedTree]
	realFolders memo.Map[string, bool]
	nested      memo.Map[string, nested]

	objects, contents, ignores *session
	history                    history
}

// ErrNoRepository is what [Open] returns for a folder that is in none.
var ErrNoRepository = errors.New("the file is not in a git repository")

// Open opens the repository that holds a folder. Close it when done.
func Open(folder string) (*Repository, error) {
	return OpenContext(context.Background(), folder, Options{})
}

// Options says how to open a repository.
type Options struct {
	// Committing is for a pre-commit hook: a path whose changes are all staged counts as committed.
	Committing bool
}

// OpenContext is like [Open]. When the context is done, so are the repository's git processes.
func OpenContext(ctx context.Context, folder string, options Options) (*Repository, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	root, ok := Root(folder)
	if !ok {
		return nil, ErrNoRepository
	}
	r := &Repository{git: &git{root: root, context: ctx}, committing: options.Committing}
	if options.Committing {
		r.git.index = hookIndex(root)
	}
	var located error
	var group sync.WaitGroup
	group.Go(func() { located = r.locateHead() })
	keys, err := r.readConfiguration()
	group.Wait()
	if located != nil {
		return nil, located
	}
	if err == nil {
		r.tree, err = os.OpenRoot(root)
	}
	if err != nil {
		return nil, err
	}
	r.configure(keys)
	r.index, r.byName, r.byFold = sync.OnceValues(r.readIndex), sync.OnceValue(r.indexByName), sync.OnceValue(r.indexByFold)
	r.reflog, r.submodules = sync.OnceValues(r.readReflog), sync.OnceValues(r.readSubmodules)
	r.blindSpot = sync.OnceValue(r.whyPushesMayNotShow)
	r.status, r.refs = sync.OnceValues(r.readStatus), sync.OnceValues(r.readReferences)
	r.objects, r.contents = r.git.session("cat-file", "--batch-check"), r.git.session("cat-file", "--batch")
	r.ignores = r.git.session("check-ignore", "--no-index", "--stdin", "-z", "--verbose", "--non-matching")
	r.history.open(r)
	return r, nil
}

func (r *Repository) locateHead() error {
	out, err := r.git.run(shortAnswer, "rev-parse", "--is-shallow-repository", "--revs-only", "HEAD")
	if err != nil {
		return err
	}
	shallow, head, _ := strings.Cut(strings.TrimSpace(out), "\n")
	if shallow != "true" && shallow != "false" || head != "" && !isFullID(head) {
		return errOddOutput
	}
	r.shallow, r.head = shallow == "true", head
	return nil
}

// readConfiguration returns the keys of the settings that matter here. It refuses a git that ignores ours.
func (r *Repository) readConfiguration() ([]string, error) {
	const wanted = `^filter\.|^extensions\.partialclone$|^remote\..*\.(promisor|url)$|^` + probeKey + `$`
	out, err := r.git.run(shortAnswer, "config", "-z", "--name-only", "--get-regexp", wanted)
	if err != nil && !errors.Is(err, errNo) {
		return nil, err
	}
	keys, err := fields(out)
	if err == nil && !slices.Contains(keys, probeKey) {
		return nil, errTooOld
	}
	return keys, err
}

// configure notes the remotes, and switches off each configured filter, as git has no one switch for all.
func (r *Repository) configure(keys []string) {
	for _, key := range keys {
		switch {
		case strings.HasPrefix(key, "filter."):
			r.git.settings = append(r.git.settings, key, "")
		case strings.HasSuffix(key, ".url"):
			r.remote = true
		case key != probeKey:
			r.git.partial = true
		}
	}
}

// Close ends the repository's git processes.
func (r *Repository) Close() error {
	for inner := range r.nested.Values {
		if inner.repository != nil {
			_ = inner.repository.Close() // it was only read
		}
	}
	r.git.close()
	return r.tree.Close()
}

// Dir returns the absolute path of the working tree's root.
func (r *Repository) Dir() string { return r.git.root }

// Head returns the id of the commit that is checked out, or nothing before the first commit.
func (r *Repository) Head() string { return r.head }

// Shallow reports whether the clone lacks part of its history.
func (r *Repository) Shallow() bool { return r.shallow }

// Partial reports whether the clone was made with a filter, and so may lack the content of earlier commits.
func (r *Repository) Partial() bool { return r.git.partial }
