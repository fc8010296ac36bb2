package engine

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/version"
)

// Version returns the version of handofflint, which a configuration's requires is compared with.
func Version() string { return version.Current() }

// Fetch brings the pinned policies that a check of the paths would need into the user's cache, and names
// those that were not there. It runs git, and is the only function here that may use the network.
// One that fails does not stop the others.
func Fetch(ctx context.Context, options Options, paths ...string) (fetched []string, err error) {
	// A linter would load the configuration, which cannot be done yet.
	linter, err := NewLinter(nil, Options{Workspace: options.Workspace, Dialects: options.Dialects, Exclude: options.Exclude})
	if err != nil {
		return nil, err
	}
	linter.options.FindConfig, linter.options.ConfigFile = options.FindConfig, options.ConfigFile
	r := linter.newRun(ctx)
	defer r.view.Close()

	fetcher := config.Fetcher{Context: ctx, Sources: r.view.Sources()}
	var failures []error
	r.search.ProjectOf = func(folder string) (*project.Project, error) {
		for _, place := range r.placesFor(folder) {
			if place.File != "" {
				failures = append(failures, fetcher.Fetch(place.File))
			}
		}
		return linter.plain.Project, nil
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		if absolute := r.view.Abs(path); r.view.IsFolder(absolute) {
			err = r.search.Under(asGiven(path))
		} else {
			_, err = r.search.ProjectOf(filepath.Dir(absolute))
		}
		failures = append(failures, err)
	}
	return fetcher.Fetched, errors.Join(failures...)
}
