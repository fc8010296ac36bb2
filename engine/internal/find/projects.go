package find

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// Projects gives the project of each folder that a search meets, and loads each once.
type Projects struct {
	View   *workspace.View
	Loader *project.Loader
	// Accept, if set, sees each project once. Its error counts as a fault of the configuration.
	Accept func(*project.Project) error
	// KeepGoing lets the search go on past a project that cannot be loaded; see [Search.DropBroken].
	KeepGoing bool

	// Sound holds the projects that were loaded, in that order.
	Sound []*project.Project

	finder  config.Finder
	byPlace map[config.Place]*project.Project
	// broken holds a stand-in for each of the others: its configuration, with a fault.
	broken []File
}

// Of returns the project that governs an absolute folder.
func (p *Projects) Of(folder string) (*project.Project, error) {
	if p.byPlace == nil {
		p.finder.View, p.byPlace = p.View, map[config.Place]*project.Project{}
	}
	var place config.Place
	places := p.Loader.Places(&p.finder, folder)
	if len(places) > 0 {
		place = places[len(places)-1]
	}
	if known := p.byPlace[place]; known != nil {
		return known, nil
	}
	loaded, err := p.Loader.Load(p.View, places)
	if err == nil && p.Accept != nil {
		err = p.Accept(loaded)
	}
	switch {
	case err == nil:
		p.Sound = append(p.Sound, loaded)
	case p.KeepGoing:
		// Sound projects may lie below it.
		loaded = p.Loader.Unconfigured(place.Root)
		path := cmp.Or(place.File, filepath.Join(place.Root, config.DefaultScripts))
		p.broken = append(p.broken, File{Path: p.View.Short(path), Absolute: path, Project: loaded, Fault: err})
	default:
		return nil, err
	}
	p.byPlace[place] = loaded
	return loaded, nil
}

// Rules returns those of all the sound projects, each code once.
func (p *Projects) Rules() config.Rules {
	var rules config.Rules
	for _, sound := range p.Sound {
		rules = append(rules, sound.Rules...)
	}
	slices.SortStableFunc(rules, func(a, b config.Rule) int { return strings.Compare(a.Code, b.Code) })
	return slices.CompactFunc(rules, func(a, b config.Rule) bool { return a.Code == b.Code })
}

// DropBroken takes the files of broken projects out of the search. It is an error if that leaves none.
func (s *Search) DropBroken(projects *Projects) error {
	for _, standIn := range projects.broken {
		s.Files = slices.DeleteFunc(s.Files, func(file File) bool { return file.Project == standIn.Project })
		s.giveUp(standIn, "this project's handoffs were not checked")
	}
	if len(s.Files) == 0 {
		return errors.Join(s.Faults...)
	}
	return nil
}

// giveUp notes a file that stands for all that its fault kept from being checked.
func (s *Search) giveUp(standIn File, loss string) {
	// Many projects may extend one faulty file.
	if !slices.ContainsFunc(s.Faults, func(known error) bool { return known.Error() == standIn.Fault.Error() }) {
		s.Faults = append(s.Faults, standIn.Fault)
	}
	fault := fmt.Errorf("%s: %w", loss, standIn.Fault)
	s.StandIns = append(s.StandIns, File{Path: standIn.Path, Absolute: standIn.Absolute, Project: standIn.Project, Fault: fault, StandsIn: true})
}

// Fetch brings the pinned policies that a search of the paths would need into the cache, and names those that were not there.
// One that fails does not stop the others.
func Fetch(view *workspace.View, loader *project.Loader, paths []string) (fetched []string, err error) {
	fetcher, finder := config.Fetcher{Context: view.Context, Sources: view.Sources()}, config.Finder{View: view}
	var failures []error
	search := Search{View: view, Dialects: loader.Dialects}
	search.ProjectOf = func(folder string) (*project.Project, error) {
		for _, place := range loader.Places(&finder, folder) {
			if place.File != "" {
				failures = append(failures, fetcher.Fetch(place.File))
			}
		}
		return loader.Unconfigured(view.Root()), nil
	}
	for _, path := range paths {
		err := search.Add(path)
		failures = append(failures, err)
	}
	return fetcher.Fetched, errors.Join(failures...)
}
