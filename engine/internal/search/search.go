// Package search finds the handoffs under a folder.
package search

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/discover"
	"github.com/handofflint/handofflint/engine/internal/parallel"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// Search gathers files from any number of folders.
type Search struct {
	View     *workspace.View
	Dialects []*dialect.Dialect
	// Exclude holds the globs of --exclude.
	Exclude   []string
	ProjectOf func(folder string) (*project.Project, error)

	Found   []File
	Skipped []Skipped
	// PassedOver holds the files that [Search.Keep] took out of Found.
	PassedOver []File
	// followedLink says that a file may have been found twice: by its own name, and through a symlink.
	followedLink bool
}

// File is a file to check.
type File struct {
	// Path is the name that reports use.
	Path, Absolute string
	Project        *project.Project
	// Reason says why a search took the file. It is empty for one that was named.
	Reason string
	// Doubt says what the file's content may still show.
	Doubt Doubt
	// LockedOnly is set when a project leaves out a file that its policy would take.
	// Only the locked rules run on it.
	LockedOnly bool
	// Fault is why the file cannot be read, if that is known already.
	Fault error
}

// Skipped is a file or folder that was looked at and left out.
type Skipped struct {
	Path, Reason string
	// Surprising marks one whose name says plainly that it is a handoff, or holds some.
	Surprising bool
}

// folder is one on the way down.
type folder struct {
	absolute string
	// prefix starts the names of its files, and below is the part of that under the searched folder.
	prefix, below string
	signs         discover.Folder
	// governing is nil where the configuration is broken.
	governing *project.Project
	// pruned is set in and below a folder such as build/, where only the files that a setting asks for are taken.
	pruned bool
}

func (f folder) enter(name string) folder {
	return folder{
		absolute: filepath.Join(f.absolute, name), prefix: f.prefix + name + "/", below: f.below + name + "/",
		signs: f.signs.Enter(name), governing: f.governing, pruned: f.pruned || f.signs.Prunes(name) != "",
	}
}

// admits reports whether a search enters a subfolder. The project may be nil.
func (f folder) admits(name string, p *project.Project) bool {
	return f.signs.Prunes(name) == "" || p != nil && p.SpellsFolder(name) && !discover.IsVersionControl(name)
}

// Under searches a folder, whatever it is called. Its name is as reports should show it.
func (s *Search) Under(name string) error {
	top := folder{absolute: s.View.Abs(name), prefix: strings.TrimSuffix(name, "/") + "/"}
	if top.prefix == "./" {
		top.prefix = ""
	}
	way, _ := workspace.Relative(s.View.ProjectOf(top.absolute), top.absolute)
	names := strings.Split(way, "/")
	// A project's own name says nothing of its files, unless it is a store.
	if base := filepath.Base(top.absolute); discover.IsStore(base) {
		names = append(names, base)
	}
	top.signs = discover.Start(names)
	// A broken configuration is an error even where there is nothing to check.
	if _, err := s.ProjectOf(top.absolute); err != nil {
		return err
	}
	return s.walk(top)
}

func (s *Search) walk(here folder) error {
	if err := s.View.Context.Err(); err != nil {
		return err
	}
	entries, unreadable := s.View.List(here.absolute)
	if unreadable != nil {
		return s.noteUnreadable(here, unreadable)
	}
	if here.below != "" && isOtherWorktree(s.View, here.absolute, entries) {
		s.Skipped = append(s.Skipped, Skipped{Path: path.Clean(here.prefix), Reason: inOtherWorktree})
		return nil
	}
	isConfig := func(entry workspace.Entry) bool { return config.IsFileName(entry.Name) }
	if here.below == "" || slices.ContainsFunc(entries, isConfig) {
		here.governing, _ = s.ProjectOf(here.absolute) // a broken one is reported when its folder's files are judged
		s.noteUnreachable(here)
	}
	anyName := asksForFiles(here.governing)
	var files []workspace.Entry
	for _, entry := range entries {
		switch {
		case entry.Type.IsDir():
			if err := s.descend(here, entry.Name); err != nil {
				return err
			}
		case entry.Type == fs.ModeSymlink && discover.IsStore(entry.Name):
			s.noteLinkedStore(here, entry.Name)
		case anyName || s.MayTake(entry.Name):
			files = append(files, entry)
		}
	}
	return s.addFiles(here, files)
}

func (s *Search) descend(here folder, name string) error {
	if !here.admits(name, here.governing) {
		s.Skipped = append(s.Skipped, Skipped{Path: here.prefix + name, Reason: here.signs.Prunes(name)})
		return nil
	}
	mayGiveBack := slices.ContainsFunc(s.Exclude, func(glob string) bool { return strings.HasPrefix(glob, "!") })
	if !mayGiveBack && s.excludedByFlag(here.prefix+name, here.below+name) {
		s.Skipped = append(s.Skipped, Skipped{Path: here.prefix + name, Reason: byFlag})
		return nil
	}
	return s.walk(here.enter(name))
}

// noteUnreachable names the paths under include that the search cannot come to. A policy's are meant for many projects, and may be absent.
func (s *Search) noteUnreachable(here folder) {
	p := here.governing
	if p == nil || p.Top() == nil || p.Root != here.absolute {
		return
	}
	for _, glob := range p.Top().Include {
		// A name without a slash fits at any depth.
		if !strings.ContainsAny(glob.Text, `/\`) || strings.HasPrefix(glob.Text, "!") {
			continue
		}
		way, _ := doublestar.SplitPattern(glob.Text)
		if !strings.ContainsAny(glob.Text, "*?[{") {
			way = glob.Text
		}
		way = filepath.FromSlash(strings.TrimPrefix(way, "/"))
		absolute := filepath.Join(p.Root, way)
		isLinked := workspace.Real(filepath.Dir(absolute)) != filepath.Join(workspace.Real(p.Root), filepath.Dir(way))
		if way != "" && (!filepath.IsLocal(way) || !s.View.Exists(absolute) || isLinked) {
			reason := p.Top().Name + " includes it, but it is not there, or lies outside the project or behind a symlink"
			s.Skipped = append(s.Skipped, Skipped{Path: here.prefix + glob.Text, Reason: reason, Surprising: true})
		}
	}
}

func (s *Search) noteLinkedStore(here folder, name string) {
	s.Skipped = append(s.Skipped, Skipped{
		Path:       here.prefix + name,
		Reason:     "it is a symlink, which a search does not enter; name it to have it searched",
		Surprising: !s.excludedByFlag(here.prefix+name, here.below+name),
	})
}

// noteUnreadable makes a folder that cannot be listed a fault, unless the project has disowned it.
func (s *Search) noteUnreadable(here folder, cause error) error {
	name := path.Clean(here.prefix)
	governing, err := s.ProjectOf(filepath.Dir(here.absolute))
	if err != nil {
		return err
	}
	excluded := governing.Matches(governing.Excludes(), s.View, here.absolute)
	wasNamed := here.below == ""
	if !wasNamed && (excluded || ignoredByGit(s.View, here.absolute)) {
		s.Skipped = append(s.Skipped, Skipped{Path: name, Reason: "it cannot be read, and is excluded or ignored"})
		return nil
	}
	fault := errors.New("this folder could not be searched: " + cause.Error())
	s.Found = append(s.Found, File{Path: name, Absolute: here.absolute, Project: governing, Fault: fault})
	return nil
}

// addFiles judges the files of one folder, a large one on all cores.
func (s *Search) addFiles(here folder, entries []workspace.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	governing, err := s.ProjectOf(here.absolute)
	if err != nil {
		return err
	}
	const batch = 256
	parent := strings.TrimSuffix(here.absolute, string(filepath.Separator)) + string(filepath.Separator)
	files, taken := make([]File, len(entries)), make([]bool, len(entries))
	parallel.Each(s.View.Context, (len(entries)+batch-1)/batch, func(n int) {
		for i := n * batch; i < min(len(entries), (n+1)*batch); i++ {
			name := entries[i].Name
			files[i] = File{Path: here.prefix + name, Absolute: parent + name, Project: governing}
			taken[i] = s.judge(&files[i], here, name)
		}
	})
	s.Found = slices.Grow(s.Found, len(files))
	for i, file := range files {
		switch {
		case taken[i] && entries[i].Type == fs.ModeSymlink:
			err = errors.Join(err, s.addLinked(file))
		case taken[i]:
			s.Found = append(s.Found, file)
		case file.Reason != "":
			s.Skipped = append(s.Skipped, Skipped{Path: file.Path, Reason: file.Reason})
		}
	}
	return err
}

// addLinked takes the file that a symlink leads to. A link that leaves the project
// stays as it is, and is then reported as unreadable: a checkout must not aim a check elsewhere.
func (s *Search) addLinked(link File) (err error) {
	target, ok := s.View.Follow(link.Absolute)
	if !ok {
		link.Fault = errors.New("this is a symlink that leads nowhere, or out of the project; name the file that it points to, or exclude it")
		s.Found = append(s.Found, link)
		return nil
	}
	file := link
	file.Absolute, file.Reason = target, link.Path+" links to it"
	file.Path = s.View.Short(target)
	if filepath.IsAbs(link.Path) {
		file.Path = filepath.ToSlash(target)
	}
	file.Project, err = s.ProjectOf(filepath.Dir(target))
	if err != nil {
		return err
	}
	s.Found, s.followedLink = append(s.Found, file), true
	return nil
}
