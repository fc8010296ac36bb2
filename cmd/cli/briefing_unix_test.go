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

// TestDocsShowTheFirstExample commits the README's handoff, and then the file that its first step asks for.
func TestDocsShowTheFirstExample(t *testing.T) {
	_, handoff, _ := strings.Cut(readPage(t, "../../README.md"), "```markdown\n")
	handoff, _, _ = strings.Cut(handoff, "```")
	folder := t.TempDir()
	ruletest.Write(t, folder, engine.File{Name: "HANDOFF.md", Text: handoff})
	ruletest.Git(t, folder, "init", "add .", "commit -m handoff")
	ruletest.Write(t, folder, engine.File{Name: "consumer.go", Text: "package billing\n"})
	ruletest.Git(t, folder, "add .", "commit -m wip")
	wantAnswer(t, "../../README.md", folder, "Step 1 is done")
}

func TestDocsShowAnOvertakenHandoff(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "billing")
	if out, err := exec.Command("sh", "../../examples/overtaken/build.sh", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	wantAnswer(t, "../../docs/resume.md", folder, "looks done in")
}

// wantAnswer compares a page with what resume prints in a folder. The pages leave out the last line, which tells the time.
func wantAnswer(t *testing.T, page, folder, gist string) {
	t.Helper()
	const command = "$ handofflint resume\n"
	page, err := filepath.Abs(page)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	_, stdout, stderr := runApp("", "resume", "--as-of", "2026-03-10T09:00:00Z")
	before, rest, found := strings.Cut(readPage(t, page), command)
	if !found || !strings.Contains(stdout, gist) {
		t.Fatalf("%s should run %q, and be told %q:\n%s%s", page, command, gist, stdout, stderr)
	}
	briefing, _, _ := strings.Cut(stdout, "\nAs of ")
	_, after, _ := strings.Cut(rest, "```")
	wantPage(t, page, before+command+briefing+"```"+after)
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
