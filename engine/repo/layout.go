package repo

import (
	"os"
	"path/filepath"
	"strings"
)

// Root returns the root of the repository that holds an absolute folder. It starts no process.
func Root(folder string) (string, bool) {
	for !IsRoot(folder) {
		parent := filepath.Dir(folder)
		if parent == folder {
			return "", false
		}
		folder = parent
	}
	return folder, true
}

// IsRoot reports whether git's search for a repository stops at a folder. It stops at any file named .git,
// and passes over a folder of that name that holds no repository, such as the empty one that a sandbox mounts.
func IsRoot(folder string) bool {
	dotGit := filepath.Join(folder, ".git")
	info, err := os.Stat(dotGit)
	if err != nil {
		return false
	}
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dotGit, name))
		return err == nil
	}
	return info.Mode().IsRegular() || has("HEAD") && (has("objects") && has("refs") || has("commondir"))
}

// Worktrees returns the git folder that all worktrees of a repository share, and the root of each that it leads to.
// It starts no process, but follows the files that gitrepository-layout(5) describes.
func Worktrees(root string) (common string, roots []string) {
	common = commonDir(root)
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

// commonDir returns the git folder that all worktrees of a repository share.
func commonDir(root string) string {
	folder := filepath.Join(root, ".git")
	if own, ok := pathIn(folder, "gitdir: "); ok {
		folder = own
	}
	if shared, ok := pathIn(filepath.Join(folder, "commondir"), ""); ok {
		return shared
	}
	return folder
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
