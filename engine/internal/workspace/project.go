package workspace

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/tree"
)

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
	data, err := v.Read(path)
	if err != nil || len(data) > tree.MaxBytes || bytes.IndexByte(data, 0) >= 0 {
		return "", false
	}
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n"), true
}

// belongsTo reports whether a path lies below a project's root.
// Git's own folder does not count: it holds credentials, and a fix would write there.
func belongsTo(root, path string) bool {
	way, inside := Relative(root, path)
	return inside && !slices.Contains(strings.Split(strings.ToLower(way), "/"), ".git")
}

// InProject returns the root of a file's project, and the file's path from there. That is the root of its repository,
// or else the folder of its configuration, or else the workspace's, or else its own folder.
func (v *View) InProject(absolute, configured string) (root, name string) {
	folder := Real(filepath.Dir(absolute))
	path := filepath.Join(folder, filepath.Base(absolute))
	repository, _ := v.Locate(absolute)
	for _, candidate := range [...]string{v.Project, repository, configured, v.root} {
		if candidate == "" {
			continue
		}
		root = Real(candidate)
		if below, inside := Relative(root, path); inside {
			return root, below
		}
	}
	return folder, filepath.Base(path)
}
