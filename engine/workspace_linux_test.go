package engine_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// TestCancellingEndsGit has one git command wait for ever, and cancels once it has started.
func TestCancellingEndsGit(t *testing.T) {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"rev-parse", "status", "rev-list"} {
		t.Run(command, func(t *testing.T) {
			workspace := newWorkspace(t, engine.File{Name: "HANDOFF.md", Text: "Next: replay the export\n"})
			ruletest.Git(t, workspace.Root(), "init -q -b main", "add .", "commit -qm start")
			programs := t.TempDir()
			started := filepath.Join(programs, "started")
			script := "#!/bin/sh\ncase \" $* \" in *' " + command + " '*) echo $$ >" + started + "; exec sleep 1000;; esac\nexec " + git + " \"$@\"\n"
			if err := errors.Join(syscall.Mkfifo(started, 0o600), os.WriteFile(filepath.Join(programs, "git"), []byte(script), 0o755)); err != nil {
				t.Fatal(err)
			}
			t.Setenv("PATH", programs+":"+os.Getenv("PATH"))

			ctx, cancel := context.WithCancel(t.Context())
			waiting := make(chan int, 1)
			go func() {
				line, _ := os.ReadFile(started)
				process, _ := strconv.Atoi(strings.TrimSpace(string(line)))
				waiting <- process
				cancel()
			}()
			_, err := newLinter(t, engine.Options{Workspace: workspace, Verify: true}).CheckContext(ctx)
			if !errors.Is(err, context.Canceled) {
				t.Fatalf("got %v", err)
			}
			if err := syscall.Kill(<-waiting, 0); !errors.Is(err, syscall.ESRCH) {
				t.Errorf("git is still there: %v", err)
			}
		})
	}
}

// TestFoldersThatCannotBeRead uses a path that is too long, which even the superuser cannot list.
func TestFoldersThatCannotBeRead(t *testing.T) {
	for settings, want := range map[engine.File][]string{
		{Name: "README.md"}: {engine.InputError},
		{Name: ".handofflint.yaml", Text: "exclude: [data]\n"}: nil,
		{Name: ".gitignore", Text: "# the database\n/data/\n"}: nil,
		{Name: ".gitignore", Text: "data\n!data\n"}:            {engine.InputError},
		{Name: ".git/info/exclude", Text: "dat[a]\n"}:          nil,
	} {
		workspace := newWorkspace(t, settings)
		ruletest.Git(t, workspace.Root(), "init -q")
		root, err := os.OpenRoot(workspace.Root())
		if err != nil {
			t.Fatal(err)
		}
		deep := "data" + strings.Repeat("/"+strings.Repeat("x", 250), 17)
		if err := errors.Join(root.MkdirAll(deep, 0o755), root.Close()); err != nil {
			t.Fatal(err)
		}
		if got := codesFrom(t, newLinter(t, engine.Options{Workspace: workspace, FindConfig: true})); !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", settings, got, want)
		}
	}
}

func TestASearchSeesUnsavedTextOverASymlink(t *testing.T) {
	workspace := newWorkspace(t, engine.File{Name: "today.md", Text: "Next: count the till in bay 2\n"})
	if err := os.Symlink("today.md", workspace.Abs("HANDOFF.md")); err != nil {
		t.Fatal(err)
	}
	workspace.SetText("HANDOFF.md", []byte("Next: count the till in bay 2\n\n```sh\nmake count\n"))
	if got := codesFrom(t, newLinter(t, engine.Options{Workspace: workspace})); !slices.Contains(got, "unclosed_fence") {
		t.Errorf("got %v", got)
	}
}
