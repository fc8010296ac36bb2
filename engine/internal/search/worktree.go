package search

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/repo"
)

const inOtherWorktree = "it is another worktree of this repository; name it to have it searched"

// isOtherWorktree reports whether a folder is a second checkout of the repository around it.
// Its handoffs are copies, or the work of someone else. A submodule or a nested clone is a repository of its own.
func isOtherWorktree(view *workspace.View, folder string, entries []workspace.Entry) bool {
	if !slices.ContainsFunc(entries, func(entry workspace.Entry) bool { return entry.Name == ".git" }) || !repo.IsRoot(folder) {
		return false
	}
	around, ok := repo.Root(filepath.Dir(folder))
	return ok && isSameFolder(sharedGitFolder(view, around), sharedGitFolder(view, folder))
}

// isSameFolder asks the file system, as two paths to one folder may differ in symlinks or letter case.
func isSameFolder(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// sharedGitFolder returns the folder that all worktrees of a checkout have in common.
// It does not ask git, because the plain check starts no process.
func sharedGitFolder(view *workspace.View, root string) string {
	folder := filepath.Join(root, ".git")
	// Where .git cannot be read as a file, it is the folder itself.
	_ = view.Read(folder, func(data []byte) {
		if target, ok := strings.CutPrefix(string(data), "gitdir:"); ok {
			folder = filepath.Clean(strings.TrimSpace(target))
		}
	})
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(root, folder)
	}
	// A linked worktree has its own files in SHARED/worktrees/NAME.
	isLinked := folder != filepath.Join(root, ".git") && filepath.Base(filepath.Dir(folder)) == "worktrees"
	if isLinked {
		folder = filepath.Dir(filepath.Dir(folder))
	}
	return folder
}
