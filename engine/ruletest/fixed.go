package ruletest

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/fix"
	"github.com/handofflint/handofflint/engine/secret"
)

// fixedSuffix turns a fixture's name into that of its wanted fix.
const fixedSuffix = ".fixed"

// isStrayFix reports a wanted fix that nothing would be compared with.
func isStrayFix(path string) bool {
	fixture, isFix := strings.CutSuffix(path, fixedSuffix)
	if !isFix {
		return false
	}
	_, err := os.Stat(fixture)
	return err != nil || !isFixture(filepath.Base(fixture))
}

// compareFix fixes the fixture as --fix would, and reports the first line that differs from the wanted fix, if there is one.
func (f *fixture) compareFix(ctx context.Context, linter *engine.Linter, name string) error {
	written, err := os.ReadFile(f.Path + fixedSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	change, err := fix.File(ctx, linter, name)
	if err != nil {
		return err
	}
	// The wanted fix may be a copy of the fixture, with its comments.
	wanted := strings.SplitAfter(f.uncommented(string(written)), "\n")
	got := strings.SplitAfter(withUnixLineEnds(string(change.After)), "\n")
	for i := range max(len(wanted), len(got)) {
		if i >= len(wanted) || i >= len(got) || wanted[i] != got[i] {
			f.fail(i+1, "wrong fix: it gives %s, where %s has %s", lineOf(got, i), filepath.Base(f.Path)+fixedSuffix, lineOf(wanted, i))
			break
		}
	}
	return nil
}

func lineOf(lines []string, index int) string {
	if index >= len(lines) || lines[index] == "" {
		return "no line"
	}
	return strconv.Quote(secret.Redact(lines[index]))
}
