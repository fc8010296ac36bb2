package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/baseline"
	"github.com/handofflint/handofflint/engine/internal/config"
	"github.com/handofflint/handofflint/engine/internal/custom"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/memo"
	"github.com/handofflint/handofflint/engine/internal/parallel"
	"github.com/handofflint/handofflint/engine/internal/project"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/tree"
)

// Request is one call of a linter, for a command that needs more than [Linter.Check].
type Request struct {
	// Paths holds files, and folders to search. Unsaved holds texts to check as if they were saved
	// under their names. With neither, the workspace is searched.
	Paths   []string
	Unsaved []File

	// Exclude holds globs that a search leaves out.
	Exclude []string
	// ChangedSince keeps only the files that differ from the merge base with this revision, or that depend on one.
	ChangedSince string
	// Select, if set, is asked about each file before it is read, under its name in the report. A file that
	// it refuses is not checked, but its peers still see it. Among the files may be some that prove to be no handoffs.
	Select func(file string) bool
	// KeepGoing checks the other projects where one has a bad configuration, or lacks ChangedSince; see [Report.ConfigErrors].
	// The check still fails with that error if no file is left to check.
	KeepGoing bool

	// ListAll lifts the limit of 1,000 listed findings per file. With NoBaseline too, the report can give a new baseline.
	ListAll, NoBaseline bool
	// Watch holds tags, for a caller that must hear from some rules whatever the document says. A rule with
	// one always runs, no comment silences it, and its findings are listed however many others there are.
	// Those that a setting or the baseline hides go to [FileResult.Excused].
	Watch []string

	// These are called from several goroutines, if they are set. Adjust may change the terms on which
	// a document is checked. Visit sees it once it is, and Progress counts the files.
	Adjust   func(*Document, *Terms)
	Visit    func(*Document, *FileResult)
	Progress func(done, total int)
}

// Terms is how one document is checked, as far as that may depend on the document.
type Terms struct {
	Verify bool
	// Currency fills [FileResult.Currency] even without Verify.
	Currency    bool
	MaxAgeHours *float64
	// TimeOptional leaves the age of a document without a valid time unjudged.
	TimeOptional bool
	// Offers holds further needs that are met.
	Offers []Need
	// Unhidden holds the tags of rules that no baseline hides.
	Unhidden []string
}

// run is the work on a request, with what its files share.
type run struct {
	*Linter
	request Request
	view    *workspace.View

	// These are filled before the first file is checked.
	previous   []byte
	baselines  baseline.Set
	baselineOf map[*project.Project]*baseline.Baseline

	plans    memo.Map[planKey, *plan]
	started  memo.Map[*custom.Rule, custom.Check]
	texts    memo.Map[[2]string, *string]
	handoffs memo.Map[projectKey, *projectHandoffs]
	folders  memo.Map[folderKey, *Folder]
	currency *Fact[*handoff.Currency]
}

func (l *Linter) newRun(ctx context.Context, request Request) *run {
	return &run{
		Linter: l, request: request, view: l.Workspace().files.View(ctx),
		baselineOf: map[*project.Project]*baseline.Baseline{}, currency: newCurrencyFact(),
	}
}

func (r *run) newSearch() (*find.Search, *find.Projects) {
	projects := &find.Projects{View: r.view, Loader: r.loader}
	return &find.Search{View: r.view, Dialects: r.loader.Dialects, ProjectOf: projects.Of}, projects
}

// Run checks what a request names. [Linter.CheckContext] is the short form for a list of paths.
func (l *Linter) Run(ctx context.Context, request Request) (*Report, error) {
	r := l.newRun(ctx, request)
	defer r.view.Close()
	report, err := r.perform()
	// A git process that was ended fails in its own words, which would hide the cause.
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return report, err
}

func (r *run) perform() (*Report, error) {
	// The previous version is read from the disk first, as an editor's unsaved text may then be laid over that very file.
	if err := r.readNamedPrevious(); err != nil {
		return nil, err
	}
	search, projects := r.newSearch()
	search.Exclude, projects.KeepGoing, projects.Accept = r.request.Exclude, r.request.KeepGoing, r.accept
	if err := r.gather(search, projects); err != nil {
		return nil, err
	}
	if err := r.narrow(search); err != nil {
		return nil, err
	}
	files := slices.Concat(search.Files, search.StandIns)
	slices.SortStableFunc(files, func(a, b find.File) int { return strings.Compare(a.Path, b.Path) })
	results := make([]FileResult, len(files))
	var done atomic.Int64
	parallel.Each(r.view.Context, len(files), func(i int) {
		results[i] = r.checkFile(files[i])
		// No setting lets a project pass that was not checked.
		results[i].OK = results[i].OK && !files[i].StandsIn
		if r.request.Progress != nil {
			r.request.Progress(int(done.Add(1)), len(files))
		}
	})
	if err := r.view.Context.Err(); err != nil {
		return nil, err
	}
	return r.report(results, search, projects), nil
}

func (r *run) readNamedPrevious() (err error) {
	name := r.options.Previous
	if name == "" {
		return nil
	}
	r.previous, err = r.view.Read(r.view.Abs(name))
	if file := tree.Parse(name, r.previous); err == nil && file.Root == nil {
		err = file.Fault
	}
	if err != nil {
		return fmt.Errorf("cannot read the previous version %s: %w", name, err)
	}
	return nil
}

// accept readies a project for the run: it must know the dialect of the options, and its baseline must be readable.
func (r *run) accept(p *project.Project) (err error) {
	path, expected := p.Baseline()
	presence := baseline.Optional
	if r.options.Baseline != "" {
		path, presence = r.view.Abs(r.options.Baseline), baseline.Required
	} else if expected {
		presence = baseline.Expected
	}
	if path != "" && !r.request.NoBaseline {
		r.baselineOf[p], err = r.baselines.Open(path, r.view.Short(path), presence)
	}
	return cmp.Or(r.validateDialect(p), err)
}

// gather finds the files that the request names or holds.
func (r *run) gather(search *find.Search, projects *find.Projects) error {
	if err := config.ValidateGlobs(search.Exclude...); err != nil {
		return err
	}
	paths := slices.Clip(r.request.Paths)
	for _, file := range r.request.Unsaved {
		r.view.Lay(r.view.Abs(file.Name), []byte(file.Text))
		named, err := search.Named(file.Name)
		if err != nil {
			return err
		}
		search.Files = append(search.Files, named)
	}
	if len(paths)+len(search.Files) == 0 {
		paths = []string{"."}
	}
	for _, path := range paths {
		if err := search.Add(path); err != nil {
			return err
		}
	}
	search.Sort()
	if err := search.DropBroken(projects); err != nil {
		return err
	}
	if err := r.flags.ValidateNames(projects.Rules()); err != nil {
		// The unknown rule may be one that a broken project defines.
		return errors.Join(append(search.Faults, err)...)
	}
	if r.options.Previous != "" && len(search.Files) > 1 {
		return errors.New("a previous version belongs to one handoff; name one file to check")
	}
	return nil
}

// narrow drops the files that the request does not want.
func (r *run) narrow(search *find.Search) error {
	if revision := r.request.ChangedSince; revision != "" {
		if err := search.KeepChangedSince(revision, r.request.KeepGoing, r.dependenciesOf); err != nil {
			return err
		}
	}
	if r.request.Select != nil {
		search.Files = slices.DeleteFunc(search.Files, func(file find.File) bool {
			return r.view.Context.Err() != nil || !r.request.Select(file.Path)
		})
	}
	return nil
}

// dependenciesOf returns the paths whose change can make a fault in a handoff that has stayed the same.
func (r *run) dependenciesOf(file *find.File) (paths []string) {
	document := r.load(*file)
	if document.Handoff == nil {
		return nil
	}
	for _, name := range document.Handoff.LinkedPeers() {
		paths = append(paths, path.Join(path.Dir(document.ProjectPath()), name))
	}
	c := r.newCheck(document)
	if !c.terms.Verify && !slices.ContainsFunc(c.plan.running, func(s *plannedRule) bool { return s.verifies }) {
		return paths
	}
	for _, citation := range document.Citations() {
		if citation.Kind == handoff.PathCitation {
			paths = append(paths, citation.Text)
		}
	}
	return paths
}

// checkFile checks a file, unless its content shows that it is no handoff.
func (r *run) checkFile(file find.File) FileResult {
	document := r.load(file)
	content := document.content()
	switch {
	case content.Damaged != nil && r.hasSoundPeer(file, content.Damaged):
		document = r.loadAs(file, content.Damaged.Name)
	case content.LeftOut != "" && r.newCheck(document).policyTakes():
		document.source.LockedOnly = true
	case content.LeftOut != "":
		return FileResult{File: file.Path, leftOut: content}
	}
	document, result := r.newCheck(document).perform()
	if known := r.baselineOf[file.Project]; known != nil {
		known.NoteChecked(file.Absolute, result.couldFind)
	}
	if document.source.LockedOnly && len(result.Findings) == 0 {
		result.leftOut.LeftOut = file.Reason
	} else if r.request.Visit != nil {
		r.request.Visit(document, &result)
	}
	return result
}

// hasSoundPeer reports whether a file of a dialect lies beside one that may be a broken one of it.
func (r *run) hasSoundPeer(file find.File, d *dialect.Dialect) bool {
	folder, _ := r.folderOf(file, d)
	return slices.ContainsFunc(folder.Peers, func(peer handoff.Peer) bool { return peer.Dialect == d.Name })
}
