package search

import (
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// Peers returns the names of the files that belong together in a folder, relative to it and sorted.
func Peers(view *workspace.View, root string, peers dialect.Peers) []string {
	var names []string
	var gather func(prefix string)
	gather = func(prefix string) {
		entries, _ := view.List(filepath.Join(root, prefix)) // what cannot be listed holds no peer
		for _, entry := range entries {
			inArchive := prefix != "" || entry.Name == peers.Archive
			if entry.Type.IsDir() && inArchive {
				gather(prefix + entry.Name + "/")
			} else if !entry.Type.IsDir() && peers.Named(entry.Name) {
				names = append(names, prefix+entry.Name)
			}
		}
	}
	gather("")
	slices.Sort(names)
	return names
}
