// Package ownrules starts and tests a project's own rules.
package ownrules

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/workdir"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// fixturesOf returns the folder that holds a folder of fixtures for each code. No search
// enters .handofflint, so a failing fixture never fails the project's check.
func fixturesOf(root string) string {
	return workdir.Shorten(filepath.Join(root, ".handofflint", "fixtures"))
}

// Run is the result of a project's fixtures.
type Run struct {
	// Folder is where they were looked for.
	Folder string
	// Rules has an entry for each custom rule and each folder of fixtures, sorted by code.
	Rules []Result
}

// Result is how one rule did.
type Result struct {
	Code     string
	Fixtures int
	Faults   []string
}

// Test runs the fixtures of the project that a folder belongs to.
func Test(settings *engine.Settings, added []*dialect.Dialect, folder string) (*Run, error) {
	root := settings.Root
	if len(settings.Files) == 0 && !slices.ContainsFunc(settings.Rules, func(state engine.RuleState) bool { return state.Custom }) {
		root = folder // no project was found, and the root is only the working folder
	}
	run := &Run{Folder: fixturesOf(root)}
	entries, err := os.ReadDir(run.Folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the fixtures: %w", err)
	}
	var codes []string
	for _, state := range settings.Rules {
		result := Result{Code: state.Rule.Code}
		codes = append(codes, result.Code)
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == result.Code }) {
			rule := *state.Rule
			rule.Example.Given.Dialects = withAdded(rule.Example.Given.Dialects, added)
			// The separator lets the walk enter a folder that is a symlink.
			fixtures, err := ruletest.CheckFixtures(&rule, filepath.Join(run.Folder, result.Code)+string(filepath.Separator))
			if err != nil {
				return nil, fmt.Errorf("cannot read the fixtures: %w", err)
			}
			for _, fixture := range fixtures {
				result.Fixtures, result.Faults = result.Fixtures+1, append(result.Faults, fixture.Faults...)
			}
		}
		if state.Custom || result.Fixtures > 0 {
			run.Rules = append(run.Rules, result)
		}
	}
	for _, entry := range entries {
		name := entry.Name()
		if !slices.Contains(codes, name) && name[0] != '.' && name != "README.md" {
			fault := filepath.ToSlash(filepath.Join(run.Folder, name)) +
				": fixtures belong in a folder named after their rule, and no rule has this code"
			run.Rules = append(run.Rules, Result{Code: name, Faults: []string{fault + prose.Suggest(name, codes)}})
		}
	}
	slices.SortFunc(run.Rules, func(a, b Result) int { return strings.Compare(a.Code, b.Code) })
	return run, nil
}

// withAdded returns the program's own dialects, and then the others that a rule comes with, such as its project's.
func withAdded(given, added []*dialect.Dialect) []*dialect.Dialect {
	all := slices.Clone(added)
	for _, d := range given {
		if !slices.ContainsFunc(added, func(other *dialect.Dialect) bool { return other.Name == d.Name }) {
			all = append(all, d)
		}
	}
	return all
}
