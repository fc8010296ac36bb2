package repo_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/handofflint/handofflint/engine"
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
			history.Write("old/undone.md", "kept")
		case 37:
			history.Write("plan.md", "second")
		case 90:
			history.Rename("a.go", "b.go")
		case 150:
			history.Write("old/undone.md", "tried")
		case 151:
			history.Write("old/undone.md", "kept")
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
	repository := open(t, folder)

	for name, want := range map[string]string{"plan.md": "37", "undone.md": "391", "old/undone.md": "151", "old": "151", "c.go": "211", "never.go": ""} {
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

func open(t *testing.T, folder string) *repo.Repository {
	t.Helper()
	repository, err := repo.Open(t.Context(), folder, repo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = repository.Close() })
	return repository
}

func TestVersionsFollowRenamesAndMerges(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		folder, text := t.TempDir(), strings.Repeat("a line that stays\n", 20)
		commit := func(subject, name, text string) {
			ruletest.Write(t, folder, engine.File{Name: name, Text: text})
			ruletest.Git(t, folder, "add -A", "commit -qm "+subject)
		}
		ruletest.Git(t, folder, "init -q -b main --object-format="+format)
		commit("written", "plan.md", text)
		ruletest.Git(t, folder, "switch -qc side")
		commit("edited", "plan.md", text+"more\n")
		ruletest.Git(t, folder, "switch -q main")
		commit("other", "docs/other.md", "other\n")
		ruletest.Git(t, folder, "merge -q side -m merged", "mv plan.md docs/plan.md", "commit -qm moved", "mv docs/plan.md docs/old.md", "rm -q docs/other.md")
		commit("archived", "docs/old.md", text+"done\n")

		repository := open(t, folder)
		var versions []string
		var changes []repo.Change
		for version, err := range repository.Versions(repository.Head(), "docs/old.md") {
			if err != nil {
				t.Fatal(err)
			}
			versions, changes = append(versions, version.Subject+" "+version.Path), append(changes, version.Changes...)
		}
		if want := []string{"archived docs/old.md", "moved docs/plan.md", "edited plan.md", "written plan.md"}; !slices.Equal(versions, want) {
			t.Errorf("%s: the versions are %q", format, versions)
		}
		want := []repo.Change{
			{Kind: repo.Modification, Path: "docs/old.md", OldPath: "docs/plan.md"},
			{Kind: repo.Deletion, Path: "docs/other.md"},
			{Kind: repo.Rename, Path: "docs/plan.md", OldPath: "plan.md"},
			{Kind: repo.Modification, Path: "plan.md"},
			{Kind: repo.Addition, Path: "plan.md"},
		}
		if diff := cmp.Diff(want, changes, cmpopts.IgnoreUnexported(repo.Change{})); diff != "" {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

func TestACommitOnTopOfATreelessCloneIsFound(t *testing.T) {
	origin, clone := t.TempDir(), t.TempDir()
	ruletest.Git(t, origin, "init -q -b main", "config uploadpack.allowFilter true")
	for _, name := range []string{"a.go", "b.go", "c.go"} {
		ruletest.Write(t, origin, engine.File{Name: name})
		ruletest.Git(t, origin, "add .", "commit -qm "+name)
	}
	ruletest.Git(t, clone, "clone -q --filter=tree:0 file://"+filepath.ToSlash(origin)+" .")
	ruletest.Write(t, clone, engine.File{Name: "docs/plan.md", Text: "one"})
	ruletest.Git(t, clone, "add .", "commit -qm plan")

	repository := open(t, clone)
	if _, err := repository.LastChange("a.go"); !errors.Is(err, repo.ErrUnanswered) {
		t.Errorf("a change that the clone lacks gives %v", err)
	}
	if last, err := repository.LastChange("docs/plan.md"); last.Subject != "plan" || err != nil {
		t.Errorf("got %q, %v", last.Subject, err)
	}
}
