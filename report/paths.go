package report

import (
	"path/filepath"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
)

// rootedPaths names files as a code host does: from the root of their repository.
type rootedPaths struct {
	workdir string
	// roots gives, for each file, the root of its repository or, outside one, the working folder.
	roots map[string]string
	// several says that the files have more than one root, so that two could share a path.
	several bool
}

func newRootedPaths(report *engine.Report) *rootedPaths {
	workdir, _ := filepath.Abs(report.Root) // without one, names stay as they were given
	if target, err := filepath.EvalSymlinks(workdir); err == nil {
		workdir = target
	}
	p := &rootedPaths{workdir: workdir, roots: map[string]string{}}
	for i := range report.Files {
		name := report.Files[i].File
		p.roots[name] = p.findRoot(name)
		p.several = p.several || p.roots[name] != p.roots[report.Files[0].File]
	}
	return p
}

// of returns a file's path from its repository's root. Outside one, and among several, it starts at the working folder.
func (p *rootedPaths) of(name string) string {
	if p.several {
		return p.from(p.workdir, name)
	}
	return p.from(p.roots[name], name)
}

func (p *rootedPaths) findRoot(name string) string {
	absolute := p.absolute(name)
	// The working folder's repository comes first, so that a submodule's files keep their prefix.
	for _, folder := range [...]string{p.workdir, filepath.Dir(absolute)} {
		root, inRepository := repo.Root(folder)
		if rooted, err := filepath.Rel(root, absolute); inRepository && err == nil && filepath.IsLocal(rooted) {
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
