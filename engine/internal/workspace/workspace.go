// Package workspace is the engine's only door to files and to git.
//
// A [Workspace] is a root folder with unsaved texts laid over it, and lives as long as its owner
// likes. Each run takes a [View] of it, which keeps what it learns until the run ends. So a
// new commit or a moved configuration is seen by the next run, and a [Cache] notices an edited one.
package workspace

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"github.com/handofflint/handofflint/engine/repo"
)

// Workspace is safe for concurrent use.
type Workspace struct {
	// root is where the folder really is, and spelt is how it was named, perhaps through a symlink.
	root, spelt string
	// Project, if set, is the real root of every file's project, whatever lies around it.
	Project string
	// Committing has what is staged count as committed.
	Committing bool

	mutex sync.Mutex
	// texts is replaced and never changed, so that a view can keep the one that it started with.
	texts map[string][]byte
}

// New returns the workspace of a folder.
func New(folder string) (*Workspace, error) {
	spelt, err := filepath.Abs(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot tell the working folder: %w", err)
	}
	root, err := filepath.EvalSymlinks(spelt)
	if err != nil {
		return nil, fmt.Errorf("cannot work in %s: %w", folder, err)
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("cannot work in %s: it is not a folder", folder)
	}
	return &Workspace{root: root, spelt: spelt}, nil
}

// Clone returns a workspace that starts with the same texts.
func (w *Workspace) Clone() *Workspace {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return &Workspace{root: w.root, spelt: w.spelt, Project: w.Project, Committing: w.Committing, texts: w.texts}
}

// Root returns the absolute path of the folder, without symlinks.
func (w *Workspace) Root() string { return w.root }

// Abs returns the absolute form of a path. A relative one starts at the root.
func (w *Workspace) Abs(path string) string {
	if !filepath.IsAbs(path) {
		return filepath.Join(w.root, path)
	}
	if below, inside := Relative(w.spelt, path); inside {
		return filepath.Join(w.root, below)
	}
	return filepath.Clean(path)
}

// Short returns the way from the root to an absolute path, for messages.
func (w *Workspace) Short(absolute string) string {
	name, _ := Relative(w.root, absolute)
	return name
}

// ProjectOf returns the root of the repository that holds an absolute path, or else the workspace's.
func (w *Workspace) ProjectOf(absolute string) string {
	if w.Project != "" {
		return w.Project
	}
	if root, ok := repo.Root(absolute); ok {
		return root
	}
	return w.root
}

// SetText lays a copy of a text over a file, which need not exist.
func (w *Workspace) SetText(path string, text []byte) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.texts = withText(w.texts, w.Abs(path), bytes.Clone(text))
}

// DropText takes a file's unsaved text away.
func (w *Workspace) DropText(path string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.texts = maps.Clone(w.texts)
	delete(w.texts, w.Abs(path))
}

func withText(texts map[string][]byte, absolute string, text []byte) map[string][]byte {
	changed := make(map[string][]byte, len(texts)+1)
	maps.Copy(changed, texts)
	changed[absolute] = text
	return changed
}

// Relative returns the way from a folder to a path, with "/", and whether the path lies inside the folder.
func Relative(folder, absolute string) (name string, inside bool) {
	name, err := filepath.Rel(folder, absolute)
	if err != nil {
		return filepath.ToSlash(absolute), false
	}
	return filepath.ToSlash(name), name == "." || filepath.IsLocal(name)
}

// Real returns an absolute path without its symlinks, or as it is if it leads nowhere.
func Real(absolute string) string {
	if target, err := filepath.EvalSymlinks(absolute); err == nil {
		return target
	}
	return absolute
}
