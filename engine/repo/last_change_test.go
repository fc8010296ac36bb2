package repo_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestOldChangesAreFoundInALongHistory(t *testing.T) {
	write := func(name, text string) string { return "M 644 inline " + name + "\ndata <<END\n" + text + "\nEND\n" }
	changes := map[int]string{
		0:   write("plan.md", "first") + write("a.go", "package a") + write("undone.md", "kept"),
		37:  write("plan.md", "second"),
		90:  "R a.go b.go\n",
		211: "R b.go c.go\n",
		390: write("undone.md", "tried"),
		391: write("undone.md", "kept"),
	}
	var stream strings.Builder
	for i := range 400 {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\n", 1_700_000_000+i)
		fmt.Fprintf(&stream, "data <<END\n%d\nEND\n%s", i, changes[i])
	}
	folder := t.TempDir()
	ruletest.Git(t, folder, "init -q -b main")
	importer := exec.Command("git", "fast-import", "--quiet")
	importer.Dir, importer.Stdin = folder, strings.NewReader(stream.String())
	if out, err := importer.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	ruletest.Git(t, folder, "reset -q --hard")
	repository, err := repo.Open(folder)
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
