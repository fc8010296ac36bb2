package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/fix"
	"github.com/handofflint/handofflint/rules"
)

// token is put together so that no scanner takes this file for a leak.
const token = "ghp_" + "x7Qm2Lr9Vt4Bn8Kc3Zs6Hw1Jd5Fy0PaGe2Ru"

func TestPatchAppliesAndShowsNothingUnsafe(t *testing.T) {
	const broken = "next: fix: the retry loop\n"
	linter, err := engine.NewLinter(rules.All(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		text    string
		context int // -1 where there can be no patch
	}{
		"CRLF and BOM":       {"\uFEFFa: b\r\nnext: fix: it\r\nc: d\r\n", 3},
		"no last newline":    {"a: b\nnext: fix: it", 3},
		"secret nearby":      {"key: " + token + "\na: b\n" + broken + "c: d\ne: f\n", 1},
		"secret next to it":  {"key: " + token + "\n" + broken + "c: d\nmore: a: b\n", 0},
		"a packet's token":   {"resume_token: zebra-crossing-7\n" + broken, 0},
		"hidden character":   {broken + "c: d\n# \u202E\n", 1},
		"in the line itself": {"next: fix: \u202E it\n", -1},
		"CR":                 {"a: b\rnext: fix: it\r", -1},
	} {
		t.Run(name, func(t *testing.T) {
			linter.Workspace().SetText("handoff.yaml", []byte(c.text))
			change, err := fix.File(t.Context(), linter, "handoff.yaml")
			if err != nil || change.Made == 0 {
				t.Fatalf("made %d fixes, error %v", change.Made, err)
			}
			patch, context, err := unifiedDiff(change, linter, change.File)
			if err != nil {
				context = -1
			}
			if context != c.context || strings.Contains(patch, token) || strings.Contains(patch, "zebra") || strings.Contains(patch, "\u202E") {
				t.Fatalf("%d lines of context, want %d (%v):\n%s", context, c.context, err, patch)
			}
			if err == nil {
				wantApplies(t, change, patch, context)
			}
		})
	}
}

func wantApplies(t *testing.T, change fix.Change, patch string, context int) {
	git := exec.Command("git", "-c", "core.autocrlf=false", "apply")
	if git.Err != nil {
		t.Skip(git.Err)
	}
	if git.Dir, git.Stdin = t.TempDir(), strings.NewReader(patch); context == 0 {
		git.Args = append(git.Args, "--unidiff-zero")
	}
	file := filepath.Join(git.Dir, change.File)
	if err := os.WriteFile(file, change.Before, 0o600); err != nil {
		t.Fatal(err)
	}
	said, err := git.CombinedOutput()
	if patched, _ := os.ReadFile(file); err != nil || !bytes.Equal(patched, change.After) {
		t.Errorf("git apply: %v: %s\n%s", err, said, patch)
	}
}
