package project

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/tree"
)

// Matches reports whether a list of the project's globs takes a file, or a folder above it.
func (p *Project) Matches(globs []*tree.Node, view *workspace.View, absolute string) bool {
	return p.Deciding(globs, view, absolute) != nil
}

// Deciding returns the glob by which a list takes a file, or nil. The last one that fits decides, and one with "!" refuses.
func (p *Project) Deciding(globs []*tree.Node, view *workspace.View, absolute string) *tree.Node {
	if len(globs) == 0 {
		return nil
	}
	name := p.nameOf(view, absolute)
	for _, glob := range slices.Backward(globs) {
		if takes, fits := GlobDecides(glob.Text, name); takes {
			return glob
		} else if fits {
			break
		}
	}
	return nil
}

func (p *Project) nameOf(view *workspace.View, absolute string) string {
	if name, inside := workspace.Relative(p.Root, absolute); inside {
		return name
	}
	return view.Short(absolute) // the configuration was named from elsewhere
}

// GlobDecides reports whether a glob fits a path, and whether it then takes it: one that starts with "!" gives it back.
func GlobDecides(glob, name string) (takes, fits bool) {
	glob, refuses := strings.CutPrefix(glob, "!")
	fits = globFits(glob, name)
	return fits && !refuses, fits
}

// globFits matches as .gitignore does: a glob without a slash fits at any depth, and a folder takes its content.
func globFits(glob, name string) bool {
	glob = rooted(glob)
	return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
}

func rooted(glob string) string {
	glob = strings.TrimSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	return strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
}

// NamesFile reports whether a glob spells out the end of a file's name, as notes/TODAY and *.mdx do, and notes/** does not.
func NamesFile(glob, name string) bool {
	last := path.Base(glob)
	return !strings.HasSuffix(last, "*") && doublestar.MatchUnvalidated(last, name)
}

// Wanted returns the globs that ask for files: those of include, and of the declared dialects.
func (p *Project) Wanted() []*tree.Node {
	globs := p.Includes()
	for _, d := range p.Dialects {
		globs = append(globs, d.Files...)
	}
	return globs
}

// Includes returns the include of all layers as one list, so that a later file can give back what an earlier one takes.
func (p *Project) Includes() (globs []*tree.Node) {
	for _, layer := range p.Layers {
		globs = append(globs, layer.Include...)
	}
	return globs
}

// Excludes is like [Project.Includes].
func (p *Project) Excludes() (globs []*tree.Node) {
	for _, layer := range p.Layers {
		globs = append(globs, layer.Exclude...)
	}
	return globs
}

// SourceOf returns the name of the file that has a glob of include or exclude.
func (p *Project) SourceOf(glob *tree.Node) string {
	has := func(layer *config.Layer) bool {
		return slices.Contains(layer.Include, glob) || slices.Contains(layer.Exclude, glob)
	}
	return p.Layers[slices.IndexFunc(p.Layers, has)].Name
}

// SpellsFolder reports whether a glob that asks for files has a folder's name as one of its parts.
func (p *Project) SpellsFolder(name string) bool {
	spells := func(glob *tree.Node) bool { return slices.Contains(strings.Split(glob.Text, "/"), name) }
	spelt := func(project *Project) bool { return slices.ContainsFunc(project.Wanted(), spells) }
	return spelt(p) || slices.ContainsFunc(p.Policies, spelt)
}
