// Package repo answers questions about a git repository. It only reads, runs
// none of the repository's configured programs, and starts a fixed number of
// processes for it and for each submodule, however many questions are asked. Paths are relative to the root, with "/".
package repo

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/handofflint/handofflint/engine/internal/memo"
)

// Repository is a working tree and its history. It is safe for concurrent use.
type Repository struct {
	git      *git
	stop     context.CancelFunc
	tree     *os.Root
	head     string
	shallow  bool
	remote   bool
	settings []setting
	// committing says that what is staged counts as committed.
	committing bool

	index      func() (index, error)
	byName     func() map[string][]string
	byFold     func() map[string]string
	reflog     func() (map[string][]string, error)
	submodules func() ([]submodule, error)
	status     func() (worktreeStatus, error)
	refs       func() (references, error)

	rootTrees answers[object]
	nested    answers[*Repository]

	objects, ignores *process
	log              *commitLog
	// diffs lists files, and finds renames. topDiffs does not look into folders.
	diffs, topDiffs *differ
	scans           memo.Map[string, *scan]
	// searchedAlone says that the one process for the history of a single file has been spent.
	searchedAlone atomic.Bool
}

// answers keeps git's answer to each question, or its failure.
type answers[V any] struct{ memo.Map[string, answer[V]] }

type answer[V any] struct {
	value V
	err   error
}

func (a *answers[V]) get(question string, ask func() (V, error)) (V, error) {
	known := a.Get(question, func() answer[V] {
		value, err := ask()
		return answer[V]{value, err}
	})
	return known.value, known.err
}

// ErrNoRepository is what [Open] returns for a folder that is in none.
var ErrNoRepository = errors.New("the file is not in a git repository")

// Options says how to open a repository.
type Options struct {
	// Committing is for a pre-commit hook: a path whose changes are all staged counts as committed.
	Committing bool
	// ListCommits starts git's list of commits at once, for a caller that will ask about the history after other things.
	ListCommits bool
}

// Open opens the repository that holds a folder. Its git processes end with [Repository.Close], or when the context is done.
func Open(ctx context.Context, folder string, options Options) (*Repository, error) {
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
	settings, err := r.git.readSettings(wantedSettings)
	group.Wait()
	if err := cmp.Or(located, err, r.configure(settings)); err != nil {
		return nil, err
	}
	r.tree, err = os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	r.git.context, r.stop = context.WithCancel(ctx)
	r.index, r.byName, r.byFold = sync.OnceValues(r.readIndex), sync.OnceValue(r.indexByName), sync.OnceValue(r.indexByFold)
	r.reflog, r.submodules = sync.OnceValues(r.readReflog), sync.OnceValues(r.readSubmodules)
	r.status, r.refs = sync.OnceValues(r.readStatus), sync.OnceValues(r.readReferences)
	r.objects = r.git.process("cat-file", "--batch")
	r.ignores = r.git.process("check-ignore", "--no-index", "--stdin", "-z", "--verbose", "--non-matching")
	r.log = newCommitLog(r.git, r.head)
	if options.ListCommits {
		go func() { _, _ = r.log.at(0) }() // whoever asks next is told of an error
	}
	// Among more new and deleted files than this, git finds only the renames that changed nothing, or kept the file's own name.
	const renameLimit = "-l50"
	renames := "-M"
	if r.git.partial { // comparing contents would need objects that are not here
		renames = "-M100%"
	}
	r.diffs, r.topDiffs = newDiffer(r.git, "-r", renames, renameLimit), newDiffer(r.git, "--ignore-submodules=none")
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

// Close ends the repository's git processes.
func (r *Repository) Close() error {
	for inner := range r.nested.Values {
		if inner.value != nil {
			_ = inner.value.Close() // it was only read
		}
	}
	r.stop()
	for _, process := range []*process{r.objects, r.ignores, r.log.process, r.diffs.process, r.topDiffs.process} {
		process.close()
	}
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
