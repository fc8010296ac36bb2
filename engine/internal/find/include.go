package find

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file has what a configuration adds to a search, under include and the files of its dialects.

// askedFor says which setting takes a file, or nothing.
func (s *Search) askedFor(file *File, name string) string {
	if isSidecar(name) {
		return ""
	}
	if declared := file.Project.DeclaredFor(file.Absolute); declared != "" {
		return "it is one of the files of the dialect " + string(declared)
	}
	glob, source := file.Project.Including(file.Absolute)
	if glob != "" && (s.mayTake(name) || spellsFile(glob, name)) {
		return source + " includes it"
	}
	return ""
}

// spellsFile reports whether a glob spells out the end of a file's name, as notes/TODAY and *.mdx do, and notes/** does not.
func spellsFile(glob, name string) bool {
	last := path.Base(glob)
	return !strings.HasSuffix(last, "*") && doublestar.MatchUnvalidated(last, name)
}

// askingGlobs returns the globs with which a project and its policies ask for files. The project may be nil.
func askingGlobs(p *project.Project) (globs []*tree.Node) {
	if p == nil {
		return nil
	}
	for _, layer := range p.Layers {
		globs = append(globs, layer.Include...)
	}
	for _, d := range p.Declared {
		globs = append(globs, d.Files...)
	}
	for _, policy := range p.AsPolicies {
		globs = append(globs, askingGlobs(policy)...)
	}
	return globs
}

// admits reports whether a search enters a subfolder. One that it would pass over is entered if a glob spells its name.
func (f folder) admits(name string, p *project.Project) bool {
	spells := func(glob *tree.Node) bool { return slices.Contains(strings.Split(glob.Text, "/"), name) }
	return f.signs.prunes(name) == "" || !isVersionControl(name) && slices.ContainsFunc(askingGlobs(p), spells)
}

// noteUnreachable names the paths under include that the search cannot come to. A policy's are meant for many projects, and may be absent.
func (s *Search) noteUnreachable(here folder) {
	p := here.governing
	if p == nil || p.Top() == nil || p.Root != here.absolute {
		return
	}
	for _, glob := range p.Top().Include {
		// A name without a slash fits at any depth.
		hasWay := strings.ContainsAny(glob.Text, `/\`) && !strings.HasPrefix(glob.Text, "!")
		if hasWay && !s.reaches(p.Root, glob.Text) {
			reason := p.Top().Name + " includes it, but it is not there, or lies outside the project or behind a symlink"
			s.Skipped = append(s.Skipped, Skipped{Path: here.prefix + glob.Text, Reason: reason, Surprising: true})
		}
	}
}

// reaches reports whether a search of the root comes to the part of a glob before its first wildcard.
func (s *Search) reaches(root, glob string) bool {
	way := glob
	if strings.ContainsAny(glob, "*?[{") {
		way, _ = doublestar.SplitPattern(glob)
	}
	way = filepath.Clean(strings.TrimPrefix(way, "/"))
	if way == "." {
		return true
	}
	absolute := filepath.Join(root, way)
	isLinked := workspace.Real(filepath.Dir(absolute)) != filepath.Join(workspace.Real(root), filepath.Dir(way))
	return filepath.IsLocal(way) && s.View.Exists(absolute) && !isLinked
}
