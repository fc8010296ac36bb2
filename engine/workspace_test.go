package engine_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

func newWorkspace(t *testing.T, files ...engine.File) *engine.Workspace {
	t.Helper()
	root := t.TempDir()
	ruletest.Write(t, root, files...)
	workspace, err := engine.NewWorkspace(root)
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

func codesFrom(t *testing.T, linter *engine.Linter) (codes []string) {
	t.Helper()
	report, err := linter.Check()
	if err != nil {
		t.Error(err)
		return nil
	}
	for finding := range report.Findings() {
		codes = append(codes, finding.Code)
	}
	return codes
}

// TestSameBytesSameVerdict gives each rule's bad example to the linter in four ways.
func TestSameBytesSameVerdict(t *testing.T) {
	for _, rule := range rules.All() {
		example := rule.Example
		if example.Bad == "" {
			continue
		}
		t.Run(rule.Code, func(t *testing.T) {
			t.Parallel()
			path, options := ruletest.Prepare(t, rule, ruletest.Case{File: example.File, Text: example.Bad, Given: example.Given})
			saved := slices.Collect(check(t, options, path).Findings())
			same := func(way string, report *engine.Report) {
				if diff := cmp.Diff(saved, slices.Collect(report.Findings())); diff != "" {
					t.Errorf("-saved +%s:\n%s", way, diff)
				}
			}
			ruletest.Write(t, "", engine.File{Name: path, Text: "something else"})

			same("bytes", checkText(t, options, path, example.Bad))

			options.Workspace = newWorkspace(t)
			options.Workspace.SetText(path, []byte(example.Bad))
			same("unsaved", check(t, options, path))
		})
	}
}

func TestUnsavedTextsAreSearchedAndCompared(t *testing.T) {
	task := func(id, other string) string {
		return `{"id": "` + id + `", "subject": "Count the till", "description": "", "status": "pending", "blocks": ["` + other + `"], "blockedBy": ["` + other + `"]}`
	}
	workspace := newWorkspace(t, engine.File{Name: "tasks/1.json", Text: task("1", "2")})
	linter := newLinter(t, engine.Options{Workspace: workspace, Only: []string{"dependency_cycle", "empty_handoff"}})

	workspace.SetText("tasks/2.json", []byte(task("2", "1")))
	workspace.SetText("new/folder/HANDOFF.md", nil)
	if got := slices.Compact(codesFrom(t, linter)); !slices.Equal(got, []string{"empty_handoff", "dependency_cycle"}) {
		t.Errorf("with unsaved texts: %v", got)
	}
	workspace.DropText("tasks/2.json")
	workspace.DropText("new/folder/HANDOFF.md")
	if got := codesFrom(t, linter); got != nil {
		t.Errorf("without them: %v", got)
	}
}

func TestALinterNoticesChanges(t *testing.T) {
	workspace := newWorkspace(t, engine.File{Name: "docs/HANDOFF.md", Text: "Next: replay the export\n"})
	linter := newLinter(t, engine.Options{Workspace: workspace, FindConfig: true})
	const script = "load(\"_say.star\", \"LOUD\")\ndef check(doc, ctx):\n    if LOUD:\n        ctx.report(None, \"say it\")\n"
	for _, change := range []struct{ file, text, want string }{
		{"policy.yaml", "rules: {missing_owner: error}\n", ""},
		{".handofflint.yaml", "extends: [policy.yaml]\n", "missing_owner"},
		{"policy.yaml", "rules: {missing_owner: \"off\"}\n", ""},
		{".handofflint/rules/_say.star", "LOUD = 1\n", ""},
		{".handofflint/rules/acme_say.star", script, "acme_say"},
		{".handofflint/rules/_say.star", "LOUD = 0\n", ""},
		{"docs/.handofflint.yaml", "rules: {missing_criteria: note}\n", "missing_criteria"},
	} {
		ruletest.Write(t, workspace.Root(), engine.File{Name: change.file, Text: change.text})
		if got := strings.Join(codesFrom(t, linter), " "); got != change.want {
			t.Errorf("after a write to %s: got %q, want %q", change.file, got, change.want)
		}
	}
	workspace.SetText("docs/.handofflint.yaml", []byte("rules: {missing_objective: note}\n"))
	if got := codesFrom(t, linter); !slices.Equal(got, []string{"missing_objective"}) {
		t.Errorf("with an unsaved configuration: %v", got)
	}
}

func TestALinterNoticesACommit(t *testing.T) {
	workspace := newWorkspace(t,
		engine.File{Name: "HANDOFF.md", Text: "The totals are in `src/till.go`.\n\nNext: replay the export\n"},
		engine.File{Name: "src/till.go", Text: "package till\n"})
	ruletest.Git(t, workspace.Root(), "init -q -b main", "add .", "commit -qm start")
	linter := newLinter(t, engine.Options{Workspace: workspace, Verify: true})
	if got := codesFrom(t, linter); got != nil {
		t.Errorf("at first: %v", got)
	}
	ruletest.Git(t, workspace.Root(), "rm -q src/till.go", "commit -qm tidy")
	if got := codesFrom(t, linter); !slices.Contains(got, "missing_path") {
		t.Errorf("after the commit: %v", got)
	}
}

func TestLintersWithDifferentRoots(t *testing.T) {
	var group sync.WaitGroup
	for _, code := range []string{"missing_owner", "missing_criteria"} {
		workspace := newWorkspace(t,
			engine.File{Name: "HANDOFF.md", Text: "Next: replay the export\n"},
			engine.File{Name: ".handofflint.yaml", Text: "verify: true\nrules: {" + code + ": error}\n"})
		ruletest.Git(t, workspace.Root(), "init -q -b main", "add .", "commit -qm start")
		linter := newLinter(t, engine.Options{Workspace: workspace, FindConfig: true})
		for range 4 {
			group.Go(func() {
				workspace.SetText("notes.md", []byte(code))
				if got := codesFrom(t, linter); !slices.Equal(got, []string{code}) {
					t.Errorf("got %v, want %s", got, code)
				}
			})
		}
	}
	group.Wait()
}
