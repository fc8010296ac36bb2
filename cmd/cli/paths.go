package cli

import (
	"os"
	"path/filepath"
)

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// shorten returns an absolute path relative to the working folder if it lies inside it, and any other path as it is.
func shorten(path string) string {
	if name := fromWorkingFolder(path); filepath.IsLocal(name) {
		return name
	}
	return path
}

// fromWorkingFolder returns the way to an absolute path, and any other path as it is.
func fromWorkingFolder(path string) string {
	if folder, err := os.Getwd(); err == nil {
		if name, err := filepath.Rel(folder, path); err == nil {
			return name
		}
	}
	return path
}
