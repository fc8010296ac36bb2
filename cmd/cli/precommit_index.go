package cli

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// gitIndex lays what is staged over the working folder. Its methods take and give paths from that folder.
type gitIndex struct {
	workspace *engine.Workspace
	// repository is nil where the working copy is to be judged.
	repository *repo.Repository
	// entries and laid are keyed by absolute path.
	entries map[string]repo.IndexEntry
	laid    map[string]bool
}

func openIndex(ctx context.Context) (*gitIndex, error) {
	workspace, err := engine.NewWorkspace(".")
	if err != nil {
		return nil, err
	}
	index := &gitIndex{workspace: workspace.Committing(), laid: map[string]bool{}}
	if _, ok := repo.Root(workspace.Root()); !ok || isFrameworkRunByHand() {
		return index, nil
	}
	index.repository, err = repo.Open(ctx, workspace.Root(), repo.Options{Committing: true})
	if err == nil {
		err = index.read()
	}
	if err != nil {
		index.close()
		return nil, fmt.Errorf("cannot tell what is staged: %w", err)
	}
	return index, nil
}

// read asks git how the files stand now.
func (x *gitIndex) read() error {
	if x.repository == nil {
		return nil
	}
	entries, err := x.repository.IndexEntries()
	x.entries = map[string]repo.IndexEntry{}
	for _, entry := range entries {
		x.entries[filepath.Join(x.repository.Dir(), entry.Name)] = entry
	}
	return err
}

// isFrameworkRunByHand reports "pre-commit run" outside a commit. There the working copy is what the user means:
// the framework has put the unstaged changes aside, unless --all-files or --files asks for them.
func isFrameworkRunByHand() bool {
	return os.Getenv("PRE_COMMIT") == "1" && os.Getenv("GIT_INDEX_FILE") == ""
}

func (x *gitIndex) close() {
	if x.repository != nil {
		_ = x.repository.Close() // it was only read
	}
}

// files returns the files that paths stand for: a folder, by default the working one, stands for what is staged below it.
// A file that the commit removes is left out.
func (x *gitIndex) files(paths []string) []string {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			files = append(files, x.stagedBelow(x.workspace.Abs(path))...)
		} else {
			files = append(files, path)
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return x.entry(file).Removed })
}

func (x *gitIndex) stagedBelow(folder string) []string {
	return x.where(func(path string, entry repo.IndexEntry) bool {
		below, err := filepath.Rel(folder, path)
		return entry.Staged && err == nil && filepath.IsLocal(below)
	})
}

// settings returns the configurations and rule scripts that have changes.
func (x *gitIndex) settings() []string {
	return x.where(func(_ string, entry repo.IndexEntry) bool { return strings.Contains("/"+entry.Name, "/.handofflint") })
}

func (x *gitIndex) where(wanted func(path string, entry repo.IndexEntry) bool) []string {
	var files []string
	for _, path := range slices.Sorted(maps.Keys(x.entries)) {
		if file, err := filepath.Rel(x.workspace.Root(), path); err == nil && wanted(path, x.entries[path]) {
			files = append(files, file)
		}
	}
	return files
}

// entry is the zero value for a file that is untracked, or has no changes.
func (x *gitIndex) entry(file string) repo.IndexEntry { return x.entries[x.workspace.Abs(file)] }

// edited keeps the files that have unstaged changes.
func (x *gitIndex) edited(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !x.entry(file).Edited })
}

func (x *gitIndex) isLaid(file string) bool { return x.laid[x.workspace.Abs(file)] }

// layOver makes the workspace read files as they are staged.
func (x *gitIndex) layOver(files []string) error {
	for _, file := range files {
		path := x.workspace.Abs(file)
		entry, ok := x.entries[path]
		if !ok || x.laid[path] {
			continue
		}
		text, err := x.repository.StagedText(entry, tree.MaxBytes+1)
		if err != nil {
			return fmt.Errorf("cannot read %s as it is staged: %w", file, err)
		}
		if text != nil {
			x.workspace.SetText(path, text)
			x.laid[path] = true
		}
	}
	return nil
}
