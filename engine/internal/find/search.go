// Package find tells which files are handoffs, by their paths, their content and the settings, and which are a handoff's peers.
package find

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/internal/config"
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

	Files   []File
	Skipped []Skipped
	// Faults holds what a search that keeps going went past. StandIns has a file with a fault for each, so that no report can show it as a pass.
	Faults   []error
	StandIns []File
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
	// StandsIn marks one of [Search.StandIns].
	StandsIn bool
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
	signs         folderSigns
	// governing is nil where the configuration is broken.
	governing *project.Project
	// pruned is set in and below a folder such as build/, where only the files that a setting asks for are taken.
	pruned bool
}

func (f folder) enter(name string) folder {
	return folder{
		absolute: filepath.Join(f.absolute, name), prefix: f.prefix + name + "/", below: f.below + name + "/",
		signs: f.signs.enter(name), governing: f.governing, pruned: f.pruned || f.signs.prunes(name) != "",
	}
}

// Add searches a folder, or takes a file whatever it holds. The path is as reports should show it.
func (s *Search) Add(path string) error {
	if s.View.IsFolder(s.View.Abs(path)) {
		return s.under(AsGiven(path))
	}
	file, err := s.Named(path)
	s.Files = append(s.Files, file)
	return err
}

// Named returns a file that is checked whatever it holds.
func (s *Search) Named(path string) (file File, err error) {
	file = File{Path: AsGiven(path), Absolute: s.View.Abs(path)}
	file.Project, err = s.ProjectOf(filepath.Dir(file.Absolute))
	return file, err
}

// AsGiven returns a path with "/" and without a leading "./".
func AsGiven(path string) string {
	path = filepath.ToSlash(path)
	for strings.HasPrefix(path, "./") && len(path) > len("./") {
		path = strings.TrimLeft(path[len("./"):], "/")
	}
	return path
}

// under searches a folder, whatever it is called.
func (s *Search) under(name string) error {
	top := folder{absolute: s.View.Abs(name), prefix: strings.TrimSuffix(name, "/") + "/"}
	if top.prefix == "./" {
		top.prefix = ""
	}
	way, _ := workspace.Relative(s.View.ProjectOf(top.absolute), top.absolute)
	names := strings.Split(way, "/")
	// A project's own name says nothing of its files, unless it is a store.
	if base := filepath.Base(top.absolute); isStore(base) {
		names = append(names, base)
	}
	top.signs = signsOf(names)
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
	if here.below != "" && isOtherWorktree(here.absolute, entries) {
		s.Skipped = append(s.Skipped, Skipped{Path: path.Clean(here.prefix), Reason: inOtherWorktree})
		return nil
	}
	isConfig := func(entry workspace.Entry) bool { return config.IsFileName(entry.Name) }
	if here.below == "" || slices.ContainsFunc(entries, isConfig) {
		here.governing, _ = s.ProjectOf(here.absolute) // a broken one is reported when its folder's files are judged
		s.noteUnreachable(here)
	}
	anyName := len(askingGlobs(here.governing)) > 0
	var files []workspace.Entry
	for _, entry := range entries {
		switch {
		case entry.Type.IsDir():
			if err := s.descend(here, entry.Name); err != nil {
				return err
			}
		case entry.Type == fs.ModeSymlink && isStore(entry.Name):
			s.noteLinkedStore(here, entry.Name)
		case anyName || s.mayTake(entry.Name):
			files = append(files, entry)
		}
	}
	return s.addFiles(here, files)
}

func (s *Search) descend(here folder, name string) error {
	if !here.admits(name, here.governing) {
		s.Skipped = append(s.Skipped, Skipped{Path: here.prefix + name, Reason: here.signs.prunes(name)})
		return nil
	}
	mayGiveBack := slices.ContainsFunc(s.Exclude, func(glob string) bool { return strings.HasPrefix(glob, "!") })
	if !mayGiveBack && s.excludedByFlag(here.prefix+name, here.below+name) {
		s.Skipped = append(s.Skipped, Skipped{Path: here.prefix + name, Reason: byFlag})
		return nil
	}
	return s.walk(here.enter(name))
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
	glob, _ := governing.Excluding(here.absolute)
	excluded := glob != ""
	wasNamed := here.below == ""
	if !wasNamed && (excluded || ignoredByGit(s.View, here.absolute)) {
		s.Skipped = append(s.Skipped, Skipped{Path: name, Reason: "it cannot be read, and is excluded or ignored"})
		return nil
	}
	fault := errors.New("this folder could not be searched: " + cause.Error())
	s.Files = append(s.Files, File{Path: name, Absolute: here.absolute, Project: governing, Fault: fault})
	return nil
}

// addFiles judges the files of one folder.
func (s *Search) addFiles(here folder, entries []workspace.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	governing, err := s.ProjectOf(here.absolute)
	if err != nil {
		return err
	}
	s.Files = slices.Grow(s.Files, len(entries))
	for _, entry := range entries {
		file := File{Path: here.prefix + entry.Name, Absolute: filepath.Join(here.absolute, entry.Name), Project: governing}
		taken := s.judge(&file, here, entry.Name)
		switch {
		case taken && entry.Type == fs.ModeSymlink:
			err = errors.Join(err, s.addLinked(file))
		case taken:
			s.Files = append(s.Files, file)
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
		s.Files = append(s.Files, link)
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
	s.Files = append(s.Files, file)
	return nil
}

// Sort puts the files in the order of their names, and keeps each once: as it was named, if it was.
func (s *Search) Sort() {
	slices.SortStableFunc(s.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	first := make(map[string]int, len(s.Files))
	kept := s.Files[:0]
	for _, file := range s.Files {
		i, seen := first[file.Absolute]
		if !seen {
			first[file.Absolute] = len(kept)
			kept = append(kept, file)
		} else if file.Doubt == (Doubt{}) {
			kept[i].Doubt, kept[i].LockedOnly = Doubt{}, false
		}
	}
	s.Files = kept
}
