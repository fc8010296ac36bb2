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
	// several says that the files have more than one root, so that two could share a path.
	several bool
}

func newRootedPaths(report *engine.Report) *rootedPaths {
	workdir, _ := filepath.Abs(report.Root) // without one, names stay as they were given
	if target, err := filepath.EvalSymlinks(workdir); err == nil {
		workdir = target
	}
	p := &rootedPaths{workdir: workdir, roots: map[string]string{}}
	roots := map[string]bool{}
	for i := range report.Files {
		roots[p.rootOf(report.Files[i].File)] = true
	}
	p.several = len(roots) > 1
	return p
}

// of returns a file's path from its repository's root. Outside one, and among several, it starts at the working folder.
func (p *rootedPaths) of(name string) string {
	if p.several {
		return p.from(p.workdir, name)
	}
	return p.from(p.rootOf(name), name)
}

// rootOf returns the root of a file's repository or, outside one, the working folder.
func (p *rootedPaths) rootOf(name string) string {
	absolute := p.absolute(name)
	// The working folder's repository comes first, so that a submodule's files keep their prefix.
	for _, folder := range [...]string{p.workdir, filepath.Dir(absolute)} {
		root := p.root(folder)
		if rooted, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(rooted) {
			return root
		}
	}
	return p.workdir
}

func (p *rootedPaths) from(folder, name string) string {
	way, err := filepath.Rel(folder, p.absolute(name))
	if err != nil {
		return name
	}
	return filepath.ToSlash(way)
}

func (p *rootedPaths) absolute(name string) string {
	path := filepath.FromSlash(name)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.workdir, path)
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
