package engine_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
)

const claiming = "Branch: main\n\nSee `src/a.go:1`, `src/gone.go` and `src/lost.go`. Fixed in commit 1a2b3c4.\n\nNext: review `src/a.go`\n"

func project(t testing.TB, files ...engine.File) string {
	t.Helper()
	folder := t.TempDir()
	ruletest.Write(t, folder, engine.File{Name: "src/a.go", Text: "package a\n"})
	ruletest.Git(t, folder, "init -q -b main", "commit --allow-empty -m start", "add .", "commit -m a")
	ruletest.Write(t, folder, files...)
	return folder
}

// spyOnGit puts a git on the PATH that logs each call, and returns a function that takes the log.
func spyOnGit(t *testing.T) func() []string {
	t.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	calls := filepath.Join(folder, "calls")
	if err := os.WriteFile(filepath.Join(folder, "git"), fmt.Appendf(nil, "#!/bin/sh\necho \"$*\" >> %q\nexec %q \"$@\"\n", calls, git), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	return func() []string {
		logged, _ := os.ReadFile(calls)
		_ = os.Remove(calls)
		return slices.Collect(strings.Lines(string(logged)))
	}
}

func TestThePlainCheckStartsNoProcessAndOpensNoCitedFile(t *testing.T) {
	folder := project(t, engine.File{Name: "HANDOFF.md", Text: claiming})
	calls, opened := spyOnGit(t), watchOpens(t, filepath.Join(folder, "src"))
	check(t, engine.Options{FindConfig: true, Preset: engine.PresetStrict}, filepath.Join(folder, "HANDOFF.md"))
	if started := calls(); len(started) > 0 || opened() {
		t.Errorf("it started %q, or opened a cited file", started)
	}
	check(t, engine.Options{Verify: true}, folder)
	if len(calls()) == 0 || !opened() {
		t.Error("the spies see nothing even of a run that verifies")
	}
}

// watchOpens returns a function that says whether anything in a folder has been opened.
func watchOpens(t *testing.T, folder string) func() bool {
	t.Helper()
	fd, err := syscall.InotifyInit1(syscall.IN_NONBLOCK | syscall.IN_CLOEXEC)
	if err == nil {
		_, err = syscall.InotifyAddWatch(fd, folder, syscall.IN_OPEN)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Close(fd) })
	return func() bool {
		count, _ := syscall.Read(fd, make([]byte, 4096))
		return count > 0
	}
}

func TestClaimsAreCountedFromAnyWorkingFolder(t *testing.T) {
	folder := project(t, engine.File{Name: "docs/HANDOFF.md", Text: claiming})
	t.Chdir(project(t, engine.File{Name: "src/gone.go"}))
	t.Setenv("GIT_DIR", ".git")
	result := check(t, engine.Options{Verify: true}, filepath.Join(folder, "docs/HANDOFF.md"))
	if want := (handoff.Tally{Held: 3, Failed: 3}); *result.Verified != want {
		t.Errorf("got %+v, want %+v", *result.Verified, want)
	}
}

func TestWhatCannotBeCheckedSaysWhy(t *testing.T) {
	want := func(t *testing.T, folder, reason string, tally handoff.Tally) {
		t.Helper()
		result := check(t, engine.Options{Verify: true, Only: []string{"unverifiable", "unknown_commit"}}, folder)
		if found := result.Files[0].Findings; len(found) != 1 || found[0].Code != "unverifiable" || !strings.Contains(found[0].Message, reason) || *result.Verified != tally {
			t.Errorf("got %+v and %+v", found, *result.Verified)
		}
	}
	file := engine.File{Name: "HANDOFF.md", Text: claiming}
	t.Run("no repository", func(t *testing.T) {
		folder := t.TempDir()
		ruletest.Write(t, folder, file)
		want(t, folder, "not in a git repository", handoff.Tally{Unchecked: 6})
	})
	t.Run("no git", func(t *testing.T) {
		folder := project(t, file)
		t.Setenv("PATH", t.TempDir())
		want(t, folder, "git is not installed", handoff.Tally{Unchecked: 6})
	})
	t.Run("shallow clone", func(t *testing.T) {
		origin, clone := project(t), t.TempDir()
		ruletest.Git(t, clone, "clone -q --depth 1 file://"+origin+" .")
		ruletest.Write(t, clone, engine.File{Name: "HANDOFF.md", Text: "Started in commit " + ruletest.Git(t, origin, "rev-parse HEAD~") + "."})
		want(t, clone, "shallow clone", handoff.Tally{Unchecked: 1})
	})
}

func TestWorktreesAndSubmodules(t *testing.T) {
	folder := project(t)
	ruletest.Git(t, folder, "-c protocol.file.allow=always submodule add -q "+project(t)+" lib", "commit -m lib", "worktree add -q trees/b -b b")
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"HANDOFF.md":         {"Next: read `lib/src/a.go` and `lib/src/gone.go`", []string{"missing_path"}},
		"lib/HANDOFF.md":     {"Next: read `src/a.go:1`", nil},
		"trees/b/HANDOFF.md": {"Branch: main\n\nNext: read `src/a.go` and `lib/src/a.go`", []string{"branch_mismatch"}},
	} {
		ruletest.Write(t, folder, engine.File{Name: name, Text: c.text})
		if diff := cmp.Diff(c.want, codesOf(check(t, engine.Options{Verify: true}, filepath.Join(folder, name)))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestADocumentReachesNeitherGitsOptionsNorOutsideTheRepository(t *testing.T) {
	outside := t.TempDir()
	ruletest.Write(t, outside, engine.File{Name: "private.go", Text: "one line\n"})
	folder := project(t, engine.File{Name: "HANDOFF.md", Text: "Branch: --output=MARK\nCommit: --all MARK HEAD@{1}\n\n" +
		"Next: read `link/private.go:99`, `../" + filepath.Base(outside) + "/private.go:99`, `:(glob)MARK/a.go`, `--exec=MARK/a.go` and `src/MARK.go`\n"})
	if err := os.Symlink(outside, filepath.Join(folder, "link")); err != nil {
		t.Fatal(err)
	}
	calls, opened := spyOnGit(t), watchOpens(t, outside)
	codes := codesOf(check(t, engine.Options{Verify: true}, folder))
	if started := strings.Join(calls(), ""); strings.Contains(started, "MARK") || opened() || !slices.Equal(codes, []string{"branch_mismatch", "missing_path"}) {
		t.Errorf("findings %q, git calls:\n%s", codes, started)
	}
}

func TestNoConfiguredProgramRuns(t *testing.T) {
	folder := project(t, engine.File{Name: "HANDOFF.md", Text: claiming}, engine.File{Name: ".gitattributes", Text: "*.go filter=a.b diff=d\n*.md filter=p\n"})
	ruletest.Git(t, folder, "add .", "commit -m handoff")
	program := filepath.Join(t.TempDir(), "program")
	for _, path := range []string{program, filepath.Join(folder, ".git/hooks/post-index-change")} {
		if err := os.WriteFile(path, []byte("#!/bin/sh\ntouch "+program+".ran\nexit 1\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, key := range []string{"core.fsmonitor", "core.pager", "filter.a.b.clean", "filter.p.process", "diff.d.textconv", "diff.d.command", "diff.external", "gpg.program"} {
		ruletest.Git(t, folder, "config "+key+" "+program)
	}
	ruletest.Git(t, folder, "config filter.a.b.required true", "config log.showSignature true")
	// With the same size and a new time, git must compare the content, through the filter.
	ruletest.Write(t, folder, engine.File{Name: "src/a.go", Text: "package b\n"}, engine.File{Name: "HANDOFF.md", Text: claiming})
	codes := codesOf(checkChanged(t, folder))
	if _, err := os.Stat(program + ".ran"); err == nil || !slices.Contains(codes, "uncommitted_work") {
		t.Errorf("a program ran (%t), or the check did not: %q", err == nil, codes)
	}
	_ = exec.Command("git", "-C", folder, "status").Run()
	if _, err := os.Stat(program + ".ran"); err != nil {
		t.Error("plain git runs none of them either, so this proves nothing")
	}
}

func TestProcessesDoNotGrowWithHandoffs(t *testing.T) {
	calls := spyOnGit(t)
	processes := func(handoffs int) int {
		var files []engine.File
		for i := range handoffs {
			files = append(files, engine.File{Name: fmt.Sprintf("handoffs/%d.md", i), Text: claiming + fmt.Sprintf("\nSee `src/f%d.go` and commit abc%04d.\n", i, i)})
		}
		folder := project(t, files...)
		ruletest.Git(t, folder, "add .", "commit -m handoffs")
		calls()
		if got := check(t, engine.Options{Verify: true}, folder).Verified.Failed; got != 3*handoffs {
			t.Errorf("%d claims failed in %d handoffs", got, handoffs)
		}
		return len(calls())
	}
	few, many := processes(10), processes(1000)
	if t.Logf("%d processes for 10 handoffs, %d for 1,000", few, many); many > few {
		t.Fail()
	}
}

// checkChanged verifies what the last commit and the working tree have changed.
func checkChanged(t *testing.T, folder string) *engine.Report {
	t.Helper()
	result, err := newLinter(t, engine.Options{Verify: true}).Run(t.Context(), engine.Request{Paths: []string{folder}, ChangedSince: "HEAD~"})
	if err != nil {
		t.Fatal(err)
	}
	return result
}
