package cli_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/cmd/cli"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/fix"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/report/resume"
	"github.com/handofflint/handofflint/rules"
)

// These tests hold the Go that the manual of each release shows. Add to them at a release, and change nothing that is there.

const gravel = "Goal: Pave the yard, YARD-3\nNext: Order the gravel for the ramp\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestReleasedLinter(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("HANDOFF.md", []byte(gravel), 0o644))
	linter, err := engine.NewLinter(rules.All(), engine.Options{Preset: engine.PresetStrict})
	must(t, err)
	result, err := linter.Check("HANDOFF.md")
	must(t, err)
	var text strings.Builder
	must(t, report.Write(&text, "text", result, report.Options{}))
	if !strings.Contains(text.String(), "[missing_owner]") {
		t.Errorf("the strict preset wrote %s", &text)
	}
	fromBytes, err := linter.CheckBytes("HANDOFF.md", []byte(gravel))
	if err != nil || fromBytes.Counts != result.Counts {
		t.Errorf("the bytes give %v and %v, and the file %v", fromBytes, err, result.Counts)
	}
}

func TestReleasedWorkspace(t *testing.T) {
	ctx := t.Context()
	workspace, err := engine.NewWorkspace(t.TempDir())
	must(t, err)
	options := engine.Options{Workspace: workspace, FindConfig: true, Dialects: []*dialect.Dialect{}}
	_, err = engine.Fetch(ctx, options)
	must(t, err)
	linter, err := engine.NewLinter(rules.All(), options)
	must(t, err)
	workspace.SetText("docs/handoffs/yard.md", []byte(gravel))

	result, err := linter.CheckContext(ctx, "docs/handoffs/yard.md")
	if err != nil || !result.OK || len(result.Remarks) > 0 {
		t.Errorf("the unsaved text gives %v and %v", result, err)
	}
	if document, err := linter.Load("docs/handoffs/yard.md"); err != nil || len(document.Handoff.NextSteps) != 1 {
		t.Errorf("the unsaved text loads as %v and %v", document, err)
	}
	workspace.DropText("docs/handoffs/yard.md")
	if result, err := linter.CheckBytesContext(ctx, "HANDOFF.md", nil); err != nil || result.OK {
		t.Errorf("an empty handoff gives %v and %v", result, err)
	}

	must(t, os.WriteFile(filepath.Join(workspace.Root(), "HANDOFF.md"), []byte(gravel), 0o644))
	if change, err := fix.File(ctx, linter, "HANDOFF.md"); err != nil || string(change.Before) != gravel || string(change.After) != gravel {
		t.Errorf("a sound handoff is fixed as %v and %v", change, err)
	}
}

func TestReleasedResume(t *testing.T) {
	ctx, root := t.Context(), t.TempDir()
	ruletest.Write(t, root, engine.File{Name: "docs/handoffs/yard.md", Text: gravel})
	workspace, err := engine.NewWorkspace(root)
	must(t, err)
	options := engine.Options{Workspace: workspace, FindConfig: true}

	result, err := resume.Pick(ctx, rules.All(), options, nil, "docs/handoffs")
	must(t, err)
	encoded, err := json.Marshal(result)
	if err != nil || !strings.Contains(string(encoded), `"classification":"CLEAN"`) {
		t.Errorf("the result encodes as %s and %v", encoded, err)
	}

	ruletest.Write(t, root, engine.File{Name: "docs/handoffs/fence.md", Text: "Goal: Paint the fence\nNext: Buy six tins of green paint\n"})
	var tie *resume.Tie
	if _, err := resume.Pick(ctx, rules.All(), options, nil, "docs/handoffs"); !errors.As(err, &tie) {
		t.Errorf("two open handoffs give %v", err)
	}
	last := func(tie *resume.Tie) *resume.Verdict { return tie.Open[1] }
	if result, err := resume.Pick(ctx, rules.All(), options, last, "docs/handoffs"); err != nil || len(result.Handoffs) != 1 {
		t.Errorf("a choice gives %v and %v", result, err)
	}
	verdicts, err := resume.Assess(ctx, rules.All(), options, "docs/handoffs")
	must(t, err)
	entries, err := resume.List(ctx, rules.All(), options, "docs/handoffs")
	if err != nil || len(verdicts) != 2 || len(entries) != 2 {
		t.Errorf("there are %d verdicts and %d entries, and %v", len(verdicts), len(entries), err)
	}
}

func TestReleasedRuleAPI(t *testing.T) {
	ticketPattern := regexp.MustCompile(`[A-Z]+-[0-9]+`)
	tickets := &engine.Fact[[]string]{
		Name: "tickets",
		Compute: func(pass *engine.Pass) ([]string, error) {
			return ticketPattern.FindAllString(pass.File.Text, -1), nil
		},
	}
	lists := &engine.ListOption{Name: "lists", Default: []string{"TICKETS"}}
	rule := &engine.Rule{
		Code: "acme_ticket", Summary: "The work has a known ticket", Tags: []string{tag.Content}, Options: []engine.AnyOption{lists},
		Check: func(pass *engine.Pass) {
			if len(tickets.Of(pass)) == 0 {
				pass.Report(nil, "name the ticket that this work belongs to")
				return
			}
			known, _ := pass.ReadFile(lists.Of(pass)[0])
			for other := range pass.Others() {
				known += other.ProjectPath() + other.File.Text
			}
			if goal := pass.Handoff.Objective; !strings.Contains(known, tickets.Of(pass)[0]) {
				edits := []tree.Edit{{Range: goal.Node.TextRange, Text: "Pave the yard, YARD-4"}}
				pass.Emit(engine.Diagnostic{Node: goal.Node, Message: pass.Document.ProjectPath() + " has an unknown ticket", Fix: edits})
			}
		},
	}
	given := engine.Given{Files: []engine.File{{Name: "TICKETS", Text: "YARD-4"}}}
	ruletest.Run(t, rule,
		ruletest.Case{Text: "«Goal: Pave the yard»\n"},
		ruletest.Case{Text: "«Goal: Pave the yard, YARD-3»\n", Given: given, Fixed: "Goal: Pave the yard, YARD-4\n"},
	)
	if !rule.HasTag(tag.Content) {
		t.Error("the rule lacks its tag")
	}
}

func TestReleasedCommandLine(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("night.shift.json", []byte(`{"crew": "Night crew"}`), 0o644))
	shiftLog := &dialect.Dialect{
		Name:      "shift-log",
		Named:     func(name string) bool { return strings.HasSuffix(name, ".shift.json") },
		Recognize: func(source dialect.Source) bool { return source.File.Data().Get("crew") != nil },
		Map:       func(dialect.Source) *handoff.Handoff { return &handoff.Handoff{} },
	}
	tally := &report.Format{
		Name: "tally",
		Write: func(w io.Writer, result *engine.Report, _ report.Options) error {
			_, err := fmt.Fprintln(w, result.Files[0].Dialect)
			return err
		},
	}
	var out strings.Builder
	cli.Run(t.Context(), []string{"--format", "tally"}, cli.Options{
		Name: "acme-lint", Rules: []*engine.Rule{}, Dialects: []*dialect.Dialect{shiftLog}, Formats: []*report.Format{tally},
		Stdin: strings.NewReader(""), Stdout: &out, Stderr: &out,
	})
	if out.String() != "shift-log\n" {
		t.Errorf("the program wrote %q", &out)
	}
}

func TestTheOptionForCurrencyNeedsNoVerifying(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "HANDOFF.md"), []byte("Next step: Round the totals.\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("git", "init", root).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	linter, err := engine.NewLinter(rules.All(), engine.Options{Currency: true})
	if err != nil {
		t.Fatal(err)
	}
	result, err := linter.Check(root)
	if err != nil || result.Files[0].Currency == nil || result.Files[0].Verified != nil {
		t.Errorf("got %+v, %v", result, err)
	}
}
