package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// fixturesOf returns the folder that holds a folder of fixtures for each code. No search
// enters .handofflint, so a failing fixture never fails the project's check.
func fixturesOf(root string) string {
	return shorten(filepath.Join(root, ".handofflint", "fixtures"))
}

// ruleResult is how one rule did on its fixtures.
type ruleResult struct {
	code     string
	fixtures int
	faults   []string
}

// runFixtures returns a result for each custom rule and each subfolder of a folder of fixtures, sorted by code.
func runFixtures(settings *engine.Settings, folder string) (results []ruleResult, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the fixtures: %w", err)
	}
	var codes []string
	for _, state := range settings.Rules {
		result := ruleResult{code: state.Rule.Code}
		codes = append(codes, result.code)
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == result.code }) {
			// The separator lets the walk enter a folder that is a symlink.
			fixtures, err := ruletest.CheckFixtures(state.Rule, filepath.Join(folder, result.code)+string(filepath.Separator))
			if err != nil {
				return nil, fmt.Errorf("cannot read the fixtures: %w", err)
			}
			for _, fixture := range fixtures {
				result.fixtures, result.faults = result.fixtures+1, append(result.faults, fixture.Faults...)
			}
		}
		if state.Custom || result.fixtures > 0 {
			results = append(results, result)
		}
	}
	for _, entry := range entries {
		name := entry.Name()
		if !slices.Contains(codes, name) && name[0] != '.' && name != "README.md" {
			fault := filepath.ToSlash(filepath.Join(folder, name)) +
				": fixtures belong in a folder named after their rule, and no rule has this code"
			results = append(results, ruleResult{code: name, faults: []string{fault + prose.Suggest(name, codes)}})
		}
	}
	slices.SortFunc(results, func(a, b ruleResult) int { return strings.Compare(a.code, b.code) })
	return results, nil
}
