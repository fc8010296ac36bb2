package report

import (
	"path/filepath"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
)

// rootedPaths names files as a code host does: from the root of their repository.
type rootedPaths struct {
	workdir string
	roots   map[string]string // by folder; empty outside a repository
}

func newRootedPaths(report *engine.Report) *rootedPaths {
	workdir, _ := filepath.Abs(report.Root) // without one, names stay as they were given
	if target, err := filepath.EvalSymlinks(workdir); err == nil {
		workdir = target
	}
	return &rootedPaths{workdir, map[string]string{}}
}

// of returns a file's path from its repository's root or, outside one, from the working folder.
func (p *rootedPaths) of(name string) string {
	absolute := filepath.FromSlash(name)
	if !filepath.IsAbs(absolute) {
		absolute = filepath.Join(p.workdir, absolute)
	}
	// The working folder's repository comes first, so that a submodule's files keep their prefix.
	for _, folder := range [...]string{p.workdir, filepath.Dir(absolute)} {
		if rooted, err := filepath.Rel(p.root(folder), absolute); err == nil && filepath.IsLocal(rooted) {
			return filepath.ToSlash(rooted)
		}
	}
	if near, err := filepath.Rel(p.workdir, absolute); err == nil {
		return filepath.ToSlash(near)
	}
	return name
}

func (p *rootedPaths) root(folder string) string {
	root, known := p.roots[folder]
	if !known && filepath.IsAbs(folder) {
		if found, ok := repo.Root(folder); ok {
			root = found
		}
		p.roots[folder] = root
	}
	return root
}
