package ruletest

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// RunFixtures checks a rule against the fixtures in a folder; see [CheckFixtures]. Finding none fails.
func RunFixtures(t T, rule *engine.Rule, folder string) {
	t.Helper()
	fixtures, err := CheckFixtures(rule, folder)
	if err != nil {
		t.Fatalf("%v", err)
	} else if len(fixtures) == 0 {
		t.Errorf("%s has no fixture in %s", rule.Code, folder)
	}
	for _, fixture := range fixtures {
		for _, fault := range fixture.Faults {
			t.Errorf("%s", fault)
		}
	}
}

// Fixture is the result of one fixture.
type Fixture struct {
	Path string
	// Faults lists the missing and surplus findings, each after its file and line.
	Faults []string
}

// CheckFixtures runs one rule, without any configuration, on each Markdown, JSON and YAML file under a folder.
//
// A comment at the end of a line, <!-- want -->, # want or // want, asks for a finding that starts
// on that line. With quoted texts after it, it asks for one finding for each, whose message holds that text.
// The comments "given as_of TIME", "given option NAME=VALUE" and "given verify" set up the run.
// Each comment such as `given commit "Round the totals" src/export.go -old.go` describes a commit that followed the handoff.
// All these comments are taken out before the file is read, so JSON can have them too.
//
// Each subfolder is a project of its own, and the folder is the project of the files directly in it. A rule can
// read a project's other files. One with the comment "given neighbour" is there only for that, and is not checked.
// A file named like a fixture, with ".fixed" added, holds the text that the rule's fixes must give.
func CheckFixtures(rule *engine.Rule, folder string) ([]Fixture, error) {
	files, err := engine.NewWorkspace(".")
	if err != nil {
		return nil, err
	}
	var all []*fixture
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		f := &fixture{Fixture: Fixture{Path: filepath.ToSlash(path)}, rule: rule, project: projectOf(folder, path)}
		if isFixture(entry.Name()) {
			all = append(all, f)
			return f.load(files)
		}
		if isStrayFix(path) {
			f.fail(1, "this is the wanted fix of no fixture; name it after one, as in links.md%s", fixedSuffix)
			all = append(all, f)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var fixtures []Fixture
	for _, f := range all {
		if len(f.Faults) == 0 && f.neighbour {
			continue
		}
		if len(f.Faults) == 0 {
			f.check()
		}
		fixtures = append(fixtures, f.Fixture)
	}
	return fixtures, nil
}

// projectOf returns the subfolder that holds a file, or else the folder.
func projectOf(folder, file string) string {
	below, _ := workspace.Relative(folder, file)
	if first, _, nested := strings.Cut(below, "/"); nested {
		return filepath.Join(folder, first)
	}
	return folder
}

type fixture struct {
	Fixture
	rule    *engine.Rule
	project string
	// plain is the text without its comments.
	plain     string
	options   engine.Options
	wants     []want
	commits   []commit
	neighbour bool
}

type want struct {
	line int
	says string
}

func (f *fixture) fail(line int, format string, args ...any) {
	f.Faults = append(f.Faults, fmt.Sprintf("%s:%d: %s", f.Path, line, fmt.Sprintf(format, args...)))
}

// load reads the fixture, and lays its text without the comments over the file, for its neighbours to see.
func (f *fixture) load(files *engine.Workspace) error {
	text, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(f.Path)
	if err != nil {
		return err
	}
	needs := f.rule.Needs
	f.options = engine.Options{
		Only: []string{f.rule.Code}, Dialects: f.rule.Example.Given.Dialects, Workspace: files,
		Verify: needs == engine.NeedsVerify || needs == engine.NeedsRepository,
	}
	f.plain = f.readComments(string(text))
	if f.plain != withUnixLineEnds(string(text)) {
		files.SetText(path, []byte(f.plain))
		files.SetText(workspace.Real(path), []byte(f.plain))
	}
	if f.neighbour && len(f.wants) > 0 {
		f.fail(f.wants[0].line, "a neighbour is not checked, so it can want nothing; remove one of the comments")
	}
	if needs == engine.NeedsAsOf && f.options.AsOf == nil && !f.neighbour {
		f.fail(1, "the rule runs only with an as-of time; add a comment such as: given as_of 2026-03-10T08:30:00Z")
	}
	return nil
}

func withUnixLineEnds(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func (f *fixture) check() {
	run := f.runInPlace
	if len(f.commits) > 0 {
		run = f.runAfterCommits
	}
	if err := run(); err != nil {
		f.fail(1, "%v", err)
	}
}

func (f *fixture) runInPlace() error {
	f.options.Workspace = f.options.Workspace.InProject(f.project)
	return f.run(f.Path)
}

func (f *fixture) runAfterCommits() error {
	folder, err := os.MkdirTemp("", "handofflint-fixture-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := f.makeHistory(folder); err != nil {
		return err
	}
	files, err := engine.NewWorkspace(folder)
	if err != nil {
		return err
	}
	f.options.Workspace, f.options.Verify = files.InProject(folder), true
	name, _ := workspace.Relative(f.project, f.Path)
	return f.run(name)
}

// run checks the fixture under its name in the workspace.
func (f *fixture) run(name string) error {
	ctx := context.Background()
	linter, err := engine.NewLinter([]*engine.Rule{f.rule}, f.options)
	if err != nil {
		return err
	}
	request := requestFor(f.rule)
	request.Unsaved = []engine.File{{Name: name, Text: f.plain}}
	report, err := linter.Run(ctx, request)
	if err != nil {
		return err
	}
	f.compare(slices.Collect(report.Findings()))
	return f.compareFix(ctx, linter, name)
}

func (f *fixture) compare(findings []engine.Finding) {
	// The longest text chooses first, so that a shorter one cannot take its only finding.
	slices.SortStableFunc(f.wants, func(a, b want) int {
		if a.line != b.line {
			return a.line - b.line
		}
		return len(b.says) - len(a.says)
	})
	caveat := ""
	if f.rule.Caveat != "" {
		caveat = "; " + f.rule.Caveat
	}
	for _, w := range f.wants {
		at := slices.IndexFunc(findings, func(found engine.Finding) bool {
			return found.Code == f.rule.Code && found.Start.Line == w.line && strings.Contains(found.Message, w.says)
		})
		switch {
		case at >= 0:
			findings = slices.Delete(findings, at, at+1)
		case w.says == "":
			f.fail(w.line, "missing finding: %s reports nothing here%s", f.rule.Code, caveat)
		default:
			f.fail(w.line, "missing finding: %s reports nothing here that says %q%s", f.rule.Code, w.says, caveat)
		}
	}
	for _, found := range findings {
		f.fail(found.Start.Line, "surplus finding: %s [%s]", found.Message, found.Code)
	}
}

// isFixture tells a handoff to check from the notes and the cited files beside it.
func isFixture(name string) bool {
	return find.Readable(name) && !find.IsPlainText(name) && name != "README.md"
}
