package destination

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/repo"
)

const (
	separator = string(filepath.Separator)
	maxLinks  = 40 // as in Linux
)

// resolve returns the absolute path, without symlinks, of a file that need not exist.
func resolve(name string) (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	// The user chose the way to the working folder, so the links on it are not judged.
	if below, ok := strings.CutPrefix(name, here+separator); ok {
		name = "." + separator + below
	}
	here, err = filepath.EvalSymlinks(here)
	if err != nil {
		return "", err
	}
	return new(walker).walk(here, name)
}

// walker follows a path name by name, since filepath.EvalSymlinks does not tell which links it passed.
type walker struct{ links int }

func (w *walker) walk(at, path string) (string, error) {
	if filepath.IsAbs(path) {
		volume := filepath.VolumeName(path)
		at, path = volume+separator, path[len(volume):]
	}
	for name := range strings.SplitSeq(filepath.FromSlash(path), separator) {
		next, err := w.follow(filepath.Join(at, name))
		if err != nil {
			return "", err
		}
		at = next
	}
	return at, nil
}

// follow returns where a symlink leads, and any other path as it is.
// A link in a checkout may come from a stranger's commit, so it must stay among the checkout's files.
func (w *walker) follow(path string) (string, error) {
	text, err := os.Readlink(path)
	isLink := err == nil
	if !isLink || isDescriptor(path) {
		return path, nil
	}
	w.links++
	if w.links > maxLinks {
		return "", errors.New("its symlinks lead in a circle")
	}
	folder := filepath.Dir(path)
	target, err := w.walk(folder, text)
	if err != nil {
		return "", err
	}
	if root, ok := repo.Root(folder); ok && !inCheckout(root, target) {
		return "", fmt.Errorf("the symlink %s leads out of its checkout; remove it, or name the real path", path)
	}
	return target, nil
}

func inCheckout(root, path string) bool {
	way, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(way) && !slices.Contains(strings.Split(strings.ToLower(way), separator), ".git")
}
