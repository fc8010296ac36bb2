package find

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// A file's peers are those that its dialect names, such as numbered tasks. Without such
// names, they are the Markdown files of its folder, and those under its archive.
const archive = "archive"

// PeerFolder returns a file's folder or, for one in an archive, the folder that holds the archive.
func PeerFolder(file string, d *dialect.Dialect) string {
	const deepest = 3
	home := filepath.Dir(file)
	above := home
	for range deepest {
		if d.Named == nil && filepath.Base(above) == archive {
			home = filepath.Dir(above)
		}
		above = filepath.Dir(above)
	}
	return home
}

// Peers returns the names of the files that belong together in a folder, relative to it and sorted.
func Peers(view *workspace.View, folder string, d *dialect.Dialect) []string {
	isPeer := d.Named
	if isPeer == nil {
		isPeer = func(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }
	}
	var names []string
	var gather func(prefix string)
	gather = func(prefix string) {
		entries, _ := view.List(filepath.Join(folder, prefix)) // what cannot be listed holds no peer
		for _, entry := range entries {
			inArchive := d.Named == nil && (prefix != "" || entry.Name == archive)
			if entry.Type.IsDir() && inArchive {
				gather(prefix + entry.Name + "/")
			} else if !entry.Type.IsDir() && isPeer(entry.Name) {
				names = append(names, prefix+entry.Name)
			}
		}
	}
	gather("")
	slices.Sort(names)
	return names
}
