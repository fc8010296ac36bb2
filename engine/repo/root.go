package repo

import (
	"os"
	"path/filepath"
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
