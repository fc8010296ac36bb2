// Package workdir names paths as the user sees them from the working folder.
package workdir

import (
	"os"
	"path/filepath"
)

// Shorten returns an absolute path relative to the working folder if it lies inside it, and any other path as it is.
func Shorten(path string) string {
	if folder, err := os.Getwd(); err == nil {
		if name, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(name) {
			return name
		}
	}
	return path
}
