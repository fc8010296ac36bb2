package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/handofflint/handofflint/engine/internal/currency"
	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/parallel"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/script"
	"github.com/handofflint/handofflint/engine/internal/search"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// run is one call of a linter, with what its files share.
type run struct {
	*Linter
	view *workspace.View

	// These are filled before the first file is checked.
	search   search.Search
	places   project.Finder
	profiles profileSet
	previous []byte
	ledgers  []*ledger
	ledgerOf map[*profile]*ledger
	// keepsGoing is set while a project that cannot be loaded is noted in broken, and stops nothing.
	keepsGoing bool
	broken     []brokenProject
	// uncompared holds a file of each repository in which git could not tell what has changed.
	uncompared []search.File

	folders  memo.Map[folderKey, *Folder]
	patience memo.Map[*script.Script, *script.Patience]
	currency currency.Judge
	// surroundings is keyed by the root of a project.
	surroundings memo.Map[viewpoint, *surroundings]
	// asked notes whether each rule that the options name got to run.
	asked askedRules
}

func (l *Linter) newRun(ctx context.Context) *run {
	return l.runIn(l.workspace.files.View(ctx, repo.Options{Committing: l.options.Committing}))
}

func (l *Linter) runIn(view *workspace.View) *run {
	r := &run{Linter: l, view: view, places: project.Finder{View: view}}
	r.search = search.Search{View: view, Dialects: l.dialects, Exclude: l.options.Exclude, ProjectOf: r.projectFor}
	return r
}

func (r *run) addPaths(paths []string) error {
	// Standard input goes first, so that a search sees it in its folder.
	if slices.Contains(paths, "-") {
		if err := r.addFile("-"); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if path == "-" {
			continue
		}
		add := r.addFile
		if r.view.IsFolder(r.view.Abs(path)) {
			add = r.search.Under
		}
		if err := add(asGiven(path)); err != nil {
			return err
		}
	}
	r.search.Sort(len(paths) > 1)
	return nil
}

func (r *run) addFile(path string) error {
	if path != "-" {
		return r.addNamed(path, nil)
	}
	if r.options.Stdin == nil {
		return errors.New("there is no standard input to read for -")
	}
	name := r.options.StdinName
	if name == "" {
		name = "stdin"
	}
	text, err := io.ReadAll(io.LimitReader(r.options.Stdin, tree.MaxBytes+1))
	if err != nil {
		return r.addNamed(name, err)
	}
	return r.addText(name, text)
}

func (r *run) addText(name string, text []byte) error {
	err := r.addNamed(name, nil)
	r.view.Lay(r.view.Abs(name), text)
	return err
}

// addNamed adds a file that is checked whatever it holds. A fault says that it cannot be read.
func (r *run) addNamed(path string, fault error) error {
	absolute := r.view.Abs(path)
	governing, err := r.projectFor(filepath.Dir(absolute))
	r.search.Found = append(r.search.Found, search.File{Path: asGiven(path), Absolute: absolute, Project: governing, Fault: fault})
	return err
}

// readPrevious reads the version that the options name. It comes first, as standard input may be laid over that very file.
func (r *run) readPrevious() error {
	name := r.options.Previous
	if name == "" {
		return nil
	}
	err := r.view.Read(r.view.Abs(name), func(data []byte) { r.previous = bytes.Clone(data) })
	file := tree.Parse(name, r.previous)
	if err == nil && file.Root == nil {
		err = file.Fault
	}
	if err != nil {
		return fmt.Errorf("cannot read the previous version %s: %w", name, err)
	}
	return nil
}

func (r *run) checkAll() (*Report, error) {
	r.keepsGoing = false
	if err := r.dropBroken(); err != nil {
		return nil, err
	}
	rules := r.knownRules()
	if err := r.options.validateCodes(rules); err != nil {
		// The unknown rule may be one that a broken project defines.
		return nil, errors.Join(append(r.configErrors(), err)...)
	}
	r.asked = rulesAskedFor(&r.options, rules)
	for _, p := range r.profiles.all {
		if len(r.options.Only) == 0 {
			r.asked.addLocked(p)
		}
	}
	if r.options.Previous != "" && len(r.search.Found) > 1 {
		return nil, errors.New("a previous version belongs to one handoff; name one file to check")
	}
	if err := r.keepChanged(); err != nil {
		return nil, err
	}
	if r.options.Select != nil {
		if err := r.search.Keep(r.options.Select); err != nil {
			return nil, err
		}
	}
	files := r.search.Found
	results := make([]FileResult, len(files))
	each := parallel.Each
	if r.options.Verify || r.options.Resuming || r.options.Currency {
		each = parallel.EachWaiting // for git
	}
	var done atomic.Int64
	each(r.view.Context, len(files), func(i int) {
		r.checkOne(&files[i], &results[i])
		if r.options.Progress != nil {
			r.options.Progress(int(done.Add(1)), len(files))
		}
	})
	r.checkDamaged(files, results)
	if err := r.view.Context.Err(); err != nil {
		return nil, err
	}
	return r.report(rules, r.withBroken(results)), nil
}

// checkDamaged checks the files that were set aside as perhaps damaged, where sound ones of their dialect lie beside them.
func (r *run) checkDamaged(files []search.File, results []FileResult) {
	if !slices.ContainsFunc(results, func(result FileResult) bool { return result.content.Damaged != nil }) {
		return
	}
	type company struct{ folder, dialect string }
	sound := map[company]bool{}
	doubted := map[string]bool{}
	for i := range results {
		if results[i].content.Damaged != nil {
			doubted[filepath.Dir(files[i].Absolute)] = true
		}
		if results[i].content.LeftOut == "" {
			sound[company{filepath.Dir(files[i].Absolute), string(results[i].Dialect)}] = true
		}
	}
	for i := range r.search.PassedOver {
		file := &r.search.PassedOver[i]
		folder := filepath.Dir(file.Absolute)
		if doubted[folder] && r.view.Context.Err() == nil {
			document := r.load(file)
			if file.Doubt.Settle(document.File, document.Dialect, document.Handoff).LeftOut == "" {
				sound[company{folder, string(document.Dialect)}] = true
			}
		}
	}
	parallel.Each(r.view.Context, len(files), func(i int) {
		damaged := results[i].content.Damaged
		if damaged != nil && sound[company{filepath.Dir(files[i].Absolute), string(damaged.Name)}] {
			r.newCheck(&files[i], r.loadAs(&files[i], damaged.Name)).perform(&results[i])
		}
	})
}

// knownRules returns the rules of all the run's projects, each code once.
func (r *run) knownRules() registry {
	var rules registry
	for _, p := range r.profiles.all {
		rules = append(rules, p.rules...)
	}
	slices.SortStableFunc(rules, byCode)
	return slices.CompactFunc(rules, func(a, b *Rule) bool { return a.Code == b.Code })
}
