package repo_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestNoFileIsReadThroughALinkThatLeavesTheRepository(t *testing.T) {
	folder, outside := t.TempDir(), t.TempDir()
	ruletest.Write(t, folder, engine.File{Name: "src/deep/a.go", Text: "one\ntwo"}, engine.File{Name: "empty.go"})
	ruletest.Write(t, outside, engine.File{Name: "deep/a.go", Text: "secret\n"})
	ruletest.Git(t, folder, "init -q -b main", "add .", "commit -q -m start")
	for name, target := range map[string]string{"inner": "src", "outer": outside, "a.go": filepath.Join(outside, "deep/a.go")} {
		if err := os.Symlink(target, filepath.Join(folder, name)); err != nil {
			t.Skip(err)
		}
	}
	repository := open(t, folder)

	for name, want := range map[string]int{"src/deep/a.go": 2, "inner/deep/a.go": 2, "empty.go": 0} {
		if lines, err := repository.Lines(name); lines != want || err != nil {
			t.Errorf("%s has %d lines, %v; want %d", name, lines, err, want)
		}
	}
	for _, name := range []string{"outer/deep/a.go", "a.go", "outer/../" + filepath.Base(outside) + "/deep/a.go", "src"} {
		if text, err := repository.ReadFile(name, 100); err == nil {
			t.Errorf("%s was read: %q", name, text)
		}
	}
}

// A second link to a file, which git is told to take for the same name, stands for a file system that ignores case.
func TestAPathInAnotherLetterCase(t *testing.T) {
	folder := t.TempDir()
	ruletest.Write(t, folder, engine.File{Name: "docs/HANDOFF.md", Text: "one\n"})
	ruletest.Git(t, folder, "init -q -b main", "add .", "commit -q -m start", "config core.ignoreCase true")
	err := os.Link(filepath.Join(folder, "docs/HANDOFF.md"), filepath.Join(folder, "docs/handoff.md"))
	if err != nil && !os.IsExist(err) {
		t.Skip(err)
	}
	repository := open(t, folder)

	if state, err := repository.State("docs/handoff.md"); state != repo.Committed || err != nil {
		t.Errorf("it is %s, %v", state, err)
	}
	for _, got := range []string{repository.NameOf("docs/handoff.md"), repository.Spelling("Docs/Handoff.md")} {
		if got != "docs/HANDOFF.md" {
			t.Errorf("git's name is %s", got)
		}
	}
}
