package config

import (
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/repo"
)

// Place is where a project is set up. The zero Place stands for no project.
type Place struct {
	Root string
	// File is the configuration. It is empty for a project that has only scripts.
	File string
}

// Finder finds the place that governs each folder, and looks at each folder once.
type Finder struct {
	View   *workspace.View
	places memo.Map[string, Place]
}

// Find returns the nearest place at or above a folder, and looks no higher than a repository's root.
func (f *Finder) Find(folder string) Place {
	return f.places.Get(folder, func() Place {
		for _, name := range fileNames() {
			if file := filepath.Join(folder, name); f.View.Exists(file) {
				return Place{Root: folder, File: file}
			}
		}
		var above Place
		parent := filepath.Dir(folder)
		if parent != folder && !repo.IsRoot(folder) {
			above = f.Find(parent)
		}
		// Scripts need no configuration file, but cannot escape one that lies further up.
		if above.File == "" && f.View.Exists(filepath.Join(folder, DefaultScripts)) {
			return Place{Root: folder}
		}
		return above
	})
}

// Home returns the folder under which a file's project keeps its state: the root of its
// repository, or else the folder of its configuration, or else its own.
func Home(view *workspace.View, file string) string {
	if root, _ := view.Locate(file); root != "" {
		return root
	}
	folder := workspace.Real(filepath.Dir(file))
	finder := Finder{View: view}
	if place := finder.Find(folder); place.File != "" {
		return place.Root
	}
	return folder
}

// FindAll returns the places with a say over a folder, the outermost first. The last governs it, and the others' locks bind it.
func (f *Finder) FindAll(folder string) []Place {
	place := f.Find(folder)
	if place == (Place{}) {
		return nil
	}
	parent := filepath.Dir(place.Root)
	if place.File == "" || parent == place.Root || repo.IsRoot(place.Root) {
		return []Place{place}
	}
	above := slices.DeleteFunc(f.FindAll(parent), func(outer Place) bool { return outer.File == "" })
	return append(above, place)
}
