package resume

import (
	"errors"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/resume"
	"github.com/handofflint/handofflint/report/briefing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

func toCreate(goal, file string) string {
	return "# Handoff\n\nGoal: " + goal + "\n\n## Next steps\n\n1. Create `" + file + "`.\n"
}

// afterWork returns a repository in which src/queue.go came after the handoffs under notes/.
func afterWork(t *testing.T, files ...engine.File) engine.Options {
	t.Helper()
	workspace := workspaceOf(t, append(files, engine.File{Name: "src/queue.go", Text: "package queue\n"})...)
	ruletest.Git(t, workspace.Root(), "init", "add notes", "commit -m notes", "add .", "commit -m work")
	return engine.Options{Workspace: workspace}
}

var (
	done   = engine.File{Name: "notes/handoff-queue.md", Text: toCreate("Queue the exports", "src/queue.go")}
	live   = engine.File{Name: "notes/handoff-mail.md", Text: toCreate("Mail the invoices", "src/mail.go")}
	closed = engine.File{Name: "notes/handoff-tax.md", Text: goal + "Status: complete\n"}
)

func TestAFolderStandsForWhatIsLeft(t *testing.T) {
	result, err := Pick(t.Context(), rules.All(), afterWork(t, done, live, closed), nil)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := briefing.Write(&text, result, true); err != nil {
		t.Fatal(err)
	}
	if result.Handoffs[0].File != live.Name || !strings.Contains(text.String(), "1 overtaken and 1 closed") {
		t.Errorf("got\n%s", &text)
	}
}

func TestOnlyLiveHandoffsTie(t *testing.T) {
	other := engine.File{Name: "notes/handoff-vat.md", Text: toCreate("Round the tax", "src/vat.go")}
	_, err := Pick(t.Context(), rules.All(), afterWork(t, done, live, other), nil)
	var tie *Tie
	if !errors.As(err, &tie) || len(tie.Open) != 2 || !strings.Contains(briefing.Tie(tie), "1 overtaken") {
		t.Errorf("got %v", err)
	}
}

func TestAFolderOfOvertakenHandoffsHolds(t *testing.T) {
	other := engine.File{Name: "notes/handoff-jobs.md", Text: toCreate("Retry the jobs", "src/queue.go")}
	for want, files := range map[string][]engine.File{done.Name: {done, closed}, ".": {done, other}} {
		result, err := Pick(t.Context(), rules.All(), afterWork(t, files...), nil)
		if err != nil {
			t.Fatal(err)
		}
		got := result.Handoffs[0]
		if got.File != want || got.Classification != resume.Operational || got.Currency.State != handoff.Overtaken {
			t.Errorf("%s is %s and %s, want %s held", got.File, got.Classification, got.Currency.State, want)
		}
	}
}

func TestANoteOnAnArchivedHandoffStillHolds(t *testing.T) {
	archived := engine.File{Name: "notes/archive/handoff-queue.md", Text: done.Text}
	verdicts, err := Assess(t.Context(), rules.All(), afterWork(t, archived), archived.Name)
	if err != nil {
		t.Fatal(err)
	}
	got := verdicts[0]
	if got.Classification != resume.Operational || len(got.Issues) != 1 || got.Issues[0].Severity != "note" {
		t.Errorf("it is %s, with %v", got.Classification, got.Issues)
	}
	if step := got.Steps[0]; step.Line != 7 || step.DoneIn == nil {
		t.Errorf("the step is %v", step)
	}
}

func TestAListHasCurrencyOnlyInARepository(t *testing.T) {
	inside, err := List(t.Context(), rules.All(), afterWork(t, done))
	if err != nil || inside[0].Currency.State != handoff.Overtaken || inside[0].Currency.CommitsSince != 1 {
		t.Errorf("got %v, %v", inside, err)
	}
	outside, err := List(t.Context(), rules.All(), engine.Options{Workspace: workspaceOf(t, done)})
	if err != nil || outside[0].Currency != nil {
		t.Errorf("got %v, %v", outside, err)
	}
}
