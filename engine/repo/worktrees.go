package repo

import (
	"os"
	"path/filepath"
	"strings"
)

// Worktrees returns the git folder that all worktrees of a repository share, and the root of each that it leads to.
// It starts no process, but follows the files that gitrepository-layout(5) describes.
func Worktrees(root string) (common string, roots []string) {
	common = filepath.Join(root, ".git")
	if own, ok := pathIn(common, "gitdir: "); ok {
		common = own
	}
	if shared, ok := pathIn(filepath.Join(common, "commondir"), ""); ok {
		common = shared
	}
	if filepath.Base(common) == ".git" {
		roots = append(roots, filepath.Dir(common))
	}
	linked, _ := os.ReadDir(filepath.Join(common, "worktrees")) // most repositories have no such folder
	for _, worktree := range linked {
		if link, ok := pathIn(filepath.Join(common, "worktrees", worktree.Name(), "gitdir"), ""); ok {
			roots = append(roots, filepath.Dir(link))
		}
	}
	return common, roots
}

// pathIn reads the path that a file holds after a prefix. A relative one starts at the file's folder.
func pathIn(file, prefix string) (string, bool) {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	content, err := os.ReadFile(file)
	path, ok := strings.CutPrefix(strings.TrimRight(string(content), "\r\n"), prefix)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	return filepath.Clean(path), ok && err == nil
}
