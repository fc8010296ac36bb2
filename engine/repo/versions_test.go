package repo_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine/internal/gittest"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestOldChangesAreFoundInALongHistory(t *testing.T) {
	var history gittest.History
	for i := range 400 {
		history.Commit(time.Unix(1_700_000_000+int64(i), 0), strconv.Itoa(i))
		switch i {
		case 0:
			history.Write("plan.md", "first")
			history.Write("a.go", "package a")
			history.Write("undone.md", "kept")
		case 37:
			history.Write("plan.md", "second")
		case 90:
			history.Rename("a.go", "b.go")
		case 211:
			history.Rename("b.go", "c.go")
		case 390:
			history.Write("undone.md", "tried")
		case 391:
			history.Write("undone.md", "kept")
		}
	}
	folder := t.TempDir()
	ruletest.Git(t, folder, "init -q -b main")
	history.Import(t, folder)
	ruletest.Git(t, folder, "reset -q --hard")
	repository, err := repo.Open(t.Context(), folder, repo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer repository.Close()

	for name, want := range map[string]string{"plan.md": "37", "undone.md": "391", "c.go": "211", "never.go": ""} {
		last, err := repository.LastChange(name)
		if last.Subject != want || err != nil {
			t.Errorf("%s last changed in %q, %v; want %q", name, last.Subject, err, want)
		}
	}
	for name, want := range map[string]string{"a.go": "c.go", "never.go": ""} {
		renamed, err := repository.RenamedTo(name, "plan.md")
		if renamed != want || err != nil {
			t.Errorf("%s went to %q, %v; want %q", name, renamed, err, want)
		}
	}
}
