package find

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/repo"
)

const inOtherWorktree = "it is another worktree of this repository; name it to have it searched"

// isOtherWorktree reports whether a folder is a second checkout of the repository around it.
// Its handoffs are copies, or the work of someone else. A submodule or a nested clone is a repository of its own.
func isOtherWorktree(folder string, entries []workspace.Entry) bool {
	if !slices.ContainsFunc(entries, func(entry workspace.Entry) bool { return entry.Name == ".git" }) || !repo.IsRoot(folder) {
		return false
	}
	around, ok := repo.Root(filepath.Dir(folder))
	if !ok {
		return false
	}
	outer, _ := repo.Worktrees(around)
	inner, _ := repo.Worktrees(folder)
	return isSameFolder(outer, inner)
}

// isSameFolder asks the file system, as two paths to one folder may differ in symlinks or letter case.
func isSameFolder(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
