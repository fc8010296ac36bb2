package config

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/tree"
)

// Matches reports whether a list of the project's globs takes an absolute path, or a folder above it.
func (c *Config) Matches(globs []*tree.Node, path string) bool { return c.deciding(globs, path) != nil }

// deciding returns the glob by which a list takes a file, or nil. The last one that fits decides, and one with "!" refuses.
func (c *Config) deciding(globs []*tree.Node, path string) *tree.Node {
	if len(globs) == 0 || path == "" {
		return nil
	}
	name, inside := workspace.Relative(c.Root, path)
	if !inside {
		name, _ = workspace.Relative(c.workingRoot, path)
	}
	for _, glob := range slices.Backward(globs) {
		if takes, fits := GlobDecides(glob.Text, name); takes {
			return glob
		} else if fits {
			break
		}
	}
	return nil
}

// Including returns the glob of include that takes a file, and the name of the file that has it. Both are empty if none does.
func (c *Config) Including(path string) (glob, source string) {
	return c.across(func(layer *Layer) []*tree.Node { return layer.Include }, path)
}

// Excluding is like [Config.Including], for exclude.
func (c *Config) Excluding(path string) (glob, source string) {
	return c.across(func(layer *Layer) []*tree.Node { return layer.exclude }, path)
}

// across reads the layers' lists as one, so that a later file can give back what an earlier one takes.
func (c *Config) across(listOf func(*Layer) []*tree.Node, path string) (glob, source string) {
	var globs []*tree.Node
	for _, layer := range c.Layers {
		globs = append(globs, listOf(layer)...)
	}
	deciding := c.deciding(globs, path)
	for _, layer := range c.Layers {
		if slices.Contains(listOf(layer), deciding) {
			return deciding.Text, layer.Name
		}
	}
	return "", ""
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
