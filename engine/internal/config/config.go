// Package config reads .handofflint.yaml and the files that it extends, and says what they mean for a file.
//
// [Load] does all the reading. [Config.For] is then a pure function from a path to its settings, locks included.
package config

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// The names that a project keeps its settings under.
const (
	FileName       = ".handofflint.yaml"
	Folder         = ".handofflint"
	DefaultScripts = Folder + "/rules"
)

// fileNames lists the names that a project's own configuration may have.
func fileNames() []string { return []string{FileName, ".handofflint.yml"} }

// IsFileName reports whether a name is among [fileNames].
func IsFileName(name string) bool { return slices.Contains(fileNames(), name) }

// Config is a project's own file with all that it extends. It does not change once it is loaded.
type Config struct {
	// Root is the folder that globs start at, also those of an extended file.
	Root string
	// Layers has the most basic file first, and the project's own last.
	Layers []*Layer
	// Policies holds the other files whose locks bind the project, the most basic first. Each is a configuration
	// of its own, so that its locked rules can run as they would if the project had added nothing to it.
	Policies []*Config

	// workingRoot is where globs start for a file outside Root, as when the configuration is named from elsewhere.
	workingRoot string
}

// Load reads the configuration at a place, below that of the folders further up, which may be nil.
func Load(sources *workspace.Sources, at Place, above *Config) (*Config, error) {
	c := &Config{Root: at.Root, workingRoot: sources.Root()}
	if at.File != "" {
		l := loader{sources: sources, done: map[string]*Layer{}}
		top, err := l.load(origin{path: at.File}, nil, blameFile(sources, at.File))
		if err != nil {
			return nil, err
		}
		c.Layers = top.lineage
	}
	c.Policies = c.extendedPolicies()
	if above != nil {
		c.Policies = slices.Concat(above.binding(), c.Policies)
	}
	return c, c.refuseSecondFile(sources)
}

// extendedPolicies returns a configuration for each extended file that locks rules.
func (c *Config) extendedPolicies() (policies []*Config) {
	for _, layer := range c.Layers {
		if len(layer.locked) == 0 || layer == c.Top() {
			continue
		}
		isUnrelated := func(earlier *Config) bool { return !slices.Contains(layer.lineage, earlier.Top()) }
		binding := slices.DeleteFunc(slices.Clone(policies), isUnrelated)
		policies = append(policies, &Config{Root: c.Root, Layers: layer.lineage, Policies: binding, workingRoot: c.workingRoot})
	}
	return policies
}

// refuseSecondFile finds a configuration under the other name, which would be ignored.
func (c *Config) refuseSecondFile(sources *workspace.Sources) error {
	if c.Top() == nil || filepath.Base(c.Top().Path) != FileName {
		return nil
	}
	for _, name := range fileNames() {
		if path := filepath.Join(c.Root, name); !c.HasFile(path) && sources.Exists(path) {
			return fmt.Errorf("%s and %s are both there; keep one", c.Top().Name, sources.Short(path))
		}
	}
	return nil
}

// Top returns the project's own file, or nil.
func (c *Config) Top() *Layer {
	if len(c.Layers) == 0 {
		return nil
	}
	return c.Layers[len(c.Layers)-1]
}

// HasFile reports whether an absolute path is that of one of the layers.
func (c *Config) HasFile(path string) bool {
	return slices.ContainsFunc(c.Layers, func(layer *Layer) bool { return layer.Path == path })
}

// last returns the value that the last layer gives a key, and that layer. The text is empty where none gives one.
func (c *Config) last(key string) (text string, layer *Layer) {
	for _, layer := range slices.Backward(c.Layers) {
		if node := layer.File.Root.Get(key); !unset(node) {
			return node.Text, layer
		}
	}
	return "", nil
}

// Baseline returns the absolute path of the baseline, or nothing. It is expected if the project's own file
// names it: a policy names one baseline for all its projects, and most have nothing to put there.
func (c *Config) Baseline() (path string, expected bool) {
	name, layer := c.last("baseline")
	return c.resolve(name), layer == c.Top()
}

// Records returns the absolute folder of the project's records, or nothing.
func (c *Config) Records() string {
	name, layer := c.last("records")
	// Records belong in the project, also where the file that names their folder lies in the cache.
	if layer == nil || layer.checkout != nil {
		return c.resolve(name)
	}
	return layer.Resolve(name)
}

func (c *Config) resolve(name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.Root, name)
}

// ScriptFolders lists each layer's folders once, the project's own last. A default folder need not exist.
func (c *Config) ScriptFolders() []string {
	if len(c.Layers) == 0 {
		return []string{filepath.Join(c.Root, DefaultScripts)}
	}
	var folders []string
	add := func(folder string) {
		folders = slices.DeleteFunc(folders, func(other string) bool { return other == folder })
		folders = append(folders, folder)
	}
	for _, layer := range c.Layers {
		for _, folder := range layer.Scripts {
			add(layer.Resolve(folder.Text))
		}
		if unset(layer.File.Root.Get("scripts")) {
			add(layer.Resolve(DefaultScripts))
		}
	}
	return folders
}
