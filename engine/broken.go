package engine

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/tree"
)

// brokenProject is a project whose configuration or scripts could not be loaded, in a run that keeps going.
type brokenProject struct {
	place project.Place
	// standIn lets the search go on below the place, where sound projects may lie.
	standIn *project.Project
	fault   error
}

func (r *run) noteBroken(place project.Place, fault error) *project.Project {
	standIn := &project.Project{Root: place.Root}
	r.profiles.add(place, r.profileOf(standIn, r.rules))
	r.broken = append(r.broken, brokenProject{place, standIn, fault})
	return standIn
}

// dropBroken takes the files of broken projects out of the run. It is an error if that leaves none.
func (r *run) dropBroken() error {
	if len(r.broken) == 0 {
		return nil
	}
	r.search.Found = slices.DeleteFunc(r.search.Found, func(file search.File) bool {
		return slices.ContainsFunc(r.broken, func(broken brokenProject) bool { return broken.standIn == file.Project })
	})
	if len(r.search.Found) == 0 {
		return errors.Join(r.configErrors()...)
	}
	return nil
}

// configErrors returns each fault once, as many projects may extend one faulty file.
func (r *run) configErrors() (faults []error) {
	seen := map[string]bool{}
	for _, broken := range r.broken {
		if !seen[broken.fault.Error()] {
			faults = append(faults, broken.fault)
		}
		seen[broken.fault.Error()] = true
	}
	return faults
}

// withBroken adds a failed file for each broken project, so that no format can show one as a pass.
func (r *run) withBroken(results []FileResult) []FileResult {
	if len(r.broken) == 0 {
		return results
	}
	for _, broken := range r.broken {
		results = append(results, r.resultOfBroken(broken))
	}
	slices.SortStableFunc(results, func(a, b FileResult) int { return strings.Compare(a.File, b.File) })
	return results
}

func (r *run) resultOfBroken(broken brokenProject) FileResult {
	path := cmp.Or(broken.place.File, filepath.Join(broken.place.Root, config.DefaultScripts))
	start := tree.Position{Line: 1, Column: 1, UTF16Column: 1}
	finding := Finding{
		Code: InputError, Severity: Error, File: r.view.Short(path), Location: "$", Start: start, End: start,
		Message:     "this project's handoffs were not checked: " + broken.fault.Error(),
		Fingerprint: hashOccurrence(InputError, map[string]int{}),
	}
	return FileResult{
		File: finding.File, Repository: r.view.RepositoryName(path), Age: Age{Freshness: NotEvaluated},
		Findings: []Finding{finding}, Counts: Counts{Errors: 1},
	}
}
