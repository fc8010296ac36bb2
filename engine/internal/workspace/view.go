package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/tree"
)

// View is the workspace as one run sees it. Its paths are absolute.
// Apart from [View.Lay], it is safe for concurrent use.
type View struct {
	*Workspace
	// Context ends the run, and its git processes with it.
	Context context.Context

	unsaved   map[string][]byte
	places    memo.Map[string, place]
	checkouts memo.Map[string, opened]
}

// View starts a run. Close it when the run is over.
func (w *Workspace) View(ctx context.Context) *View {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return &View{Workspace: w, Context: ctx, unsaved: w.texts}
}

// Lay lays a text over a file for this run alone.
func (v *View) Lay(path string, text []byte) {
	v.unsaved = withText(v.unsaved, path, text)
}

// Read returns a file's content, which the caller must not change. It reads one byte more than a
// document may have, and does not follow a final symlink. Its errors name the cause, but not the file.
func (v *View) Read(path string) ([]byte, error) {
	if text, ok := v.unsaved[path]; ok {
		return text, nil
	}
	return ReadFile(path, tree.MaxBytes)
}

// Parse reads a file in the syntax that name implies. What cannot be read gives a file with a fault.
func (v *View) Parse(name, path string) *tree.File {
	data, err := v.Read(path)
	if err != nil {
		return &tree.File{Fault: &tree.Fault{Message: err.Error()}}
	}
	return tree.Parse(name, data)
}

// Exists reports whether there is anything at a path.
func (v *View) Exists(path string) bool {
	_, err := os.Lstat(path)
	_, unsaved := v.unsaved[path]
	return err == nil || unsaved || len(v.unsavedIn(path)) > 0
}

// IsFolder reports whether a path is a folder, or a symlink to one.
func (v *View) IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || len(v.unsavedIn(path)) > 0
}

// Entry is a file or folder in a listing.
type Entry struct {
	Name string
	Type fs.FileMode // as in [fs.DirEntry.Type]
}

// List returns a folder's entries, sorted by name. A folder that does not exist is empty.
func (v *View) List(folder string) ([]Entry, error) {
	saved, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	entries := make([]Entry, len(saved))
	for i, entry := range saved {
		entries[i] = Entry{entry.Name(), entry.Type()}
	}
	for _, entry := range v.unsavedIn(folder) {
		at, known := slices.BinarySearchFunc(entries, entry.Name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
		if !known {
			entries = slices.Insert(entries, at, entry)
		} else if entry.Type.IsRegular() && entries[at].Type == fs.ModeSymlink {
			entries[at] = entry // a search would otherwise follow the link past the unsaved text
		}
	}
	if err != nil {
		return entries, explain(err)
	}
	return entries, nil
}

// unsavedIn returns the unsaved files of a folder, and its subfolders that hold one.
func (v *View) unsavedIn(folder string) []Entry {
	var entries []Entry
	for path := range v.unsaved {
		below, inside := Relative(folder, path)
		if !inside || below == "." {
			continue
		}
		name, _, isFolder := strings.Cut(below, "/")
		entry := Entry{Name: name}
		if isFolder {
			entry.Type = fs.ModeDir
		}
		entries = append(entries, entry)
	}
	return entries
}

// Follow returns what a symlink leads to, if that lies inside the link's own project.
func (v *View) Follow(link string) (target string, ok bool) {
	target, err := filepath.EvalSymlinks(link)
	if err != nil {
		return "", false
	}
	return target, belongsTo(Real(v.ProjectOf(filepath.Dir(link))), target)
}

// IsUnsaved reports whether a text is laid over a path.
func (v *View) IsUnsaved(path string) bool {
	_, unsaved := v.unsaved[path]
	return unsaved
}
