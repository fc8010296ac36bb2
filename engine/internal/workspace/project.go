package workspace

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

type pinKey struct{}

// PinProject returns a context whose runs take an absolute folder as the project, whatever lies around it.
// A fixture needs that: its project is a folder deep inside another.
func PinProject(ctx context.Context, folder string) context.Context {
	return context.WithValue(ctx, pinKey{}, Real(folder))
}

// Pinned returns the folder that was given to [PinProject], if there is one.
func (v *View) Pinned() (folder string, ok bool) {
	folder, ok = v.Context.Value(pinKey{}).(string)
	return folder, ok
}

// ProjectOf is like [Workspace.ProjectOf], but a pinned project comes first.
func (v *View) ProjectOf(absolute string) string {
	if folder, ok := v.Pinned(); ok {
		return folder
	}
	return v.Workspace.ProjectOf(absolute)
}

// TextInside returns the text of a file below a root, without a BOM and with "\n" for every line end.
// There is none for a file that is binary, is larger than a document may be, or lies outside, also through a symlink.
func (v *View) TextInside(root, name string) (text string, ok bool) {
	if !filepath.IsLocal(name) {
		return "", false
	}
	path := filepath.Join(root, name)
	if _, unsaved := v.unsaved[path]; !unsaved {
		root, path = Real(root), Real(path)
	}
	if !belongsTo(root, path) {
		return "", false
	}
	err := v.Read(path, func(data []byte) {
		ok = len(data) <= tree.MaxBytes && bytes.IndexByte(data, 0) < 0
		text = string(data)
	})
	if err != nil || !ok {
		return "", false
	}
	return strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n"), true
}

// belongsTo reports whether a path lies below a project's root.
// Git's own folder does not count: it holds credentials, and a fix would write there.
func belongsTo(root, path string) bool {
	way, inside := Relative(root, path)
	return inside && !slices.Contains(strings.Split(strings.ToLower(way), "/"), ".git")
}
