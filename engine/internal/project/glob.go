package project

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/tree"
)

// Matches reports whether one of the project's globs takes a file, or a folder above it.
func (p *Project) Matches(globs []*tree.Node, view *workspace.View, absolute string) bool {
	if len(globs) == 0 {
		return false
	}
	name, inside := workspace.Relative(p.Root, absolute)
	if !inside { // the configuration was named from elsewhere
		name = view.Short(absolute)
	}
	return slices.ContainsFunc(globs, func(glob *tree.Node) bool { return GlobTakes(glob.Text, name) })
}

// GlobTakes matches as .gitignore does: a glob without a slash fits at any depth, and a folder takes its content.
func GlobTakes(glob, name string) bool {
	glob = strings.TrimSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
}
