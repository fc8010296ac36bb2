package config

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/handofflint/handofflint/engine/internal/workspace"
)

// loadFiles reads a project whose own file is the first.
func loadFiles(t *testing.T, files ...string) *Config {
	t.Helper()
	root, err := workspace.New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(files); i += 2 {
		root.SetText(files[i], []byte(files[i+1]))
	}
	c, err := Load(root.View(t.Context()).Sources(), Place{Root: root.Root(), File: root.Abs(files[0])}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheSettingsOfAPath(t *testing.T) {
	rules := Rules{{Code: "ramp", Severity: Warning, Tags: []string{"yard"}, Options: []Option{{Name: "slope", Kind: NumberOption}}}}
	const policy = "locked: [ramp]\nfail_on: warning\nrules: {ramp: {slope: 5}}\n"
	for _, c := range []struct {
		name, own string
		flags     Flags
		want      string
	}{
		{"its default", "version: 1", Flags{}, "on warning, fails at error, slope "},
		{"a code beats a group", "rules: {ramp: note, 'tag:yard': error}", Flags{}, "on note, fails at error, slope "},
		{"an override that fits", "overrides: [{files: [old], rules: {ramp: 'off'}}]", Flags{}, "off warning, fails at error, slope "},
		{"one that gives the file back", "overrides: [{files: [old, '!a.md'], rules: {ramp: 'off'}}]", Flags{}, "on warning, fails at error, slope "},
		{"a lock holds", "extends: [policy.yaml]\nfail_on: never\nrules: {ramp: {severity: 'off', slope: 9}}", Flags{}, "on warning, fails at warning, slope 5"},
		{"a lock can be raised", "extends: [policy.yaml]\nrules: {ramp: error}", Flags{}, "on error, fails at warning, slope 5"},
		{"no lock binds a flag", "extends: [policy.yaml]", Flags{Rules: []RuleFlag{{"ramp", Off}}}, "off warning, fails at warning, slope 5"},
	} {
		project := loadFiles(t, FileName, c.own, "policy.yaml", policy)
		set := project.For(File{Path: filepath.Join(project.Root, "old", "a.md")}, rules, c.flags).Rules[0]
		got := fmt.Sprintf("%s %s, fails at %s, slope %s", map[bool]string{true: "on", false: "off"}[set.On], set.Severity, set.FailOn, set.Options["slope"])
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
