package engine

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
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

// keepChanged narrows the run to the changed files, if the options ask for that. A run that keeps going
// goes past a repository that git cannot compare, unless there is no other.
func (r *run) keepChanged() error {
	if r.options.ChangedSince == "" {
		return nil
	}
	stopped, anyAnswered := r.search.KeepChangedSince(r.options.ChangedSince, r.dependenciesOf)
	r.uncompared = stopped
	if len(stopped) == 0 || anyAnswered && r.options.KeepGoing {
		return nil
	}
	return stopped[0].Fault
}

// dependenciesOf returns the paths whose change can make a fault in a handoff that has stayed the same.
func (r *run) dependenciesOf(file *search.File) (paths []string) {
	document, p := r.load(file), r.profiles.byProject[file.Project]
	model := document.Handoff
	if model == nil {
		return nil
	}
	running := r.planFor(p, planKey{document.Dialect, r.overridesFor(file), file.LockedOnly}).running
	if p.verify || slices.ContainsFunc(running, func(s *step) bool { return s.verifies }) {
		for _, citation := range document.Citations() {
			if citation.Kind == handoff.PathCitation {
				paths = append(paths, citation.Text)
			}
		}
	}
	_, own := r.view.Locate(file.Absolute)
	if model.Record != nil && model.Record.Successor != "" {
		paths = append(paths, path.Join(path.Dir(own), model.Record.Successor))
	}
	if model.Task != nil {
		for _, id := range slices.Concat(model.Task.Blocks, model.Task.BlockedBy) {
			paths = append(paths, path.Join(path.Dir(own), id.Text+path.Ext(own)))
		}
	}
	return paths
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
	for _, file := range r.uncompared {
		faults = append(faults, file.Fault)
	}
	return faults
}

// withBroken adds a failed file for each broken project and uncompared repository, so that no format can show one as a pass.
func (r *run) withBroken(results []FileResult) []FileResult {
	if len(r.broken) == 0 && len(r.uncompared) == 0 {
		return results
	}
	for _, broken := range r.broken {
		results = append(results, r.resultOfBroken(broken))
	}
	for _, file := range r.uncompared {
		results = append(results, r.resultOfUncompared(file))
	}
	slices.SortStableFunc(results, func(a, b FileResult) int { return strings.Compare(a.File, b.File) })
	return results
}

func (r *run) resultOfBroken(broken brokenProject) FileResult {
	path := cmp.Or(broken.place.File, filepath.Join(broken.place.Root, config.DefaultScripts))
	return r.failedResult(r.view.Short(path), path, "this project's handoffs were not checked: "+broken.fault.Error())
}

func (r *run) resultOfUncompared(file search.File) FileResult {
	loss := "this repository's handoffs were not checked: "
	if root, _ := r.view.Locate(file.Absolute); root == "" {
		loss = "this file was not checked: "
	}
	return r.failedResult(file.Path, file.Absolute, loss+file.Fault.Error())
}

// failedResult returns a file with one input_error, in place of what could not be checked.
func (r *run) failedResult(name, absolute, message string) FileResult {
	start := tree.Position{Line: 1, Column: 1, UTF16Column: 1}
	finding := Finding{
		Code: InputError, Severity: Error, File: name, Location: "$", Start: start, End: start,
		Message:     message,
		Fingerprint: hashOccurrence(InputError, map[string]int{}),
	}
	return FileResult{
		File: finding.File, Repository: r.view.RepositoryName(absolute), Age: Age{Freshness: NotEvaluated},
		Findings: []Finding{finding}, Counts: Counts{Errors: 1},
	}
}
