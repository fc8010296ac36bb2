//go:build unix

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestDocsShowAnOvertakenHandoff(t *testing.T) {
	const command = "$ handofflint resume --as-of 2026-03-10T09:00:00Z\n"
	readme, err := filepath.Abs("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(t.TempDir(), "billing")
	if out, err := exec.Command("sh", "../../examples/overtaken/build.sh", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Chdir(folder)
	code, stdout, stderr := runApp("", strings.Fields(command)[2:]...)
	if code != 1 || !strings.Contains(stdout, "looks done in") {
		t.Fatalf("exit code %d:\n%s%s", code, stdout, stderr)
	}
	before, rest, found := strings.Cut(readPage(t, readme), command)
	if !found {
		t.Fatalf("the README does not run %q", command)
	}
	_, after, _ := strings.Cut(rest, "```")
	wantPage(t, readme, before+command+stdout+"```"+after)
}

// countGit puts a git on the path that counts its runs. The function returns the count since it was last called.
func countGit(t *testing.T) func() int {
	t.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	log := filepath.Join(folder, "log")
	script := fmt.Appendf(nil, "#!/bin/sh\necho >> %q\nexec %q \"$@\"\n", log, git)
	if err := os.WriteFile(filepath.Join(folder, "git"), script, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() int {
		runs := len(readPage(t, log))
		if err := os.Truncate(log, 0); err != nil {
			t.Fatal(err)
		}
		return runs
	}
}

// seriesOf returns a repository in which each handoff has commits of its own: it is written, edited, and then overtaken.
func seriesOf(t *testing.T, handoffs int) string {
	t.Helper()
	folder := t.TempDir()
	ruletest.Git(t, folder, "init")
	for i := range handoffs {
		name, source := fmt.Sprintf("handoffs/%d.md", i), fmt.Sprintf("src/part%d.go", i)
		text := fmt.Sprintf("# Handoff\n\nGoal: Build part %d\n\n## Next steps\n\n1. Create `%s`.\n", i, source)
		for _, file := range []engine.File{
			{Name: name, Text: text},
			{Name: name, Text: text + "\n## Notes\n\nThe build is slow.\n"},
			{Name: source, Text: "package parts\n"},
		} {
			ruletest.Write(t, folder, file)
			ruletest.Git(t, folder, "add .", "commit -m work")
		}
	}
	return folder
}

func TestGitProcessesDoNotGrowWithHandoffs(t *testing.T) {
	few, many := seriesOf(t, 3), seriesOf(t, 24)
	runs := countGit(t)
	for _, command := range []string{"resume", "list", "--verify", "hook claude"} {
		t.Run(command, func(t *testing.T) {
			processes := func(folder string) int {
				t.Chdir(folder)
				_, stdout, stderr := runApp(`{"hook_event_name": "SessionStart"}`, strings.Fields(command)...)
				if !strings.Contains(stdout, "overtaken") {
					t.Fatalf("the history was not weighed:\n%s%s", stdout, stderr)
				}
				return runs()
			}
			forFew, forMany := processes(few), processes(many)
			t.Logf("%d processes for 3 handoffs, %d for 24", forFew, forMany)
			if forMany > forFew {
				t.Fail()
			}
		})
	}
}
