package project

import (
	"fmt"
	"path/filepath"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// Loader gives the project of a folder. It keeps each for as long as its files stay the same, and is safe for concurrent use.
type Loader struct {
	Builtin
	// FindConfig looks for a configuration above each folder. ConfigFile names one for all of them instead.
	FindConfig bool
	ConfigFile string

	cache workspace.Cache[*Project]
}

// Places returns the places with a say over a folder, the outermost first.
func (l *Loader) Places(finder *config.Finder, folder string) []config.Place {
	if l.ConfigFile != "" {
		file := finder.View.Abs(l.ConfigFile)
		return []config.Place{{Root: filepath.Dir(file), File: file}}
	}
	if l.FindConfig {
		return finder.FindAll(folder)
	}
	return nil
}

// Load returns the project of the last place, bound by the locks of those before it. Without a place, it has no settings.
func (l *Loader) Load(view *workspace.View, places []config.Place) (*Project, error) {
	return l.cache.Get(view, fmt.Sprintf("%q", places), func(sources *workspace.Sources) (p *Project, err error) {
		if len(places) == 0 {
			return l.Unconfigured(view.Root()), nil
		}
		for _, place := range places {
			p, err = l.load(sources, place, p)
			if err != nil {
				return nil, err
			}
		}
		return p, nil
	})
}

// Unconfigured returns a project without settings.
func (b Builtin) Unconfigured(root string) *Project {
	return &Project{Config: &config.Config{Root: root}, Dialects: b.Dialects, Rules: b.Rules}
}
