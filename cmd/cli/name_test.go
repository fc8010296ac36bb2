package cli

import (
	"os"
	"strings"
	"testing"
)

func TestACustomProgramNamesItself(t *testing.T) {
	isolateCache(t)
	inFolderWith(t, map[string]string{"pinned.yaml": "extends: {git: policy, rev: " + strings.Repeat("a", 40) + "}"})
	run := func(args ...string) string {
		var out strings.Builder
		Run(t.Context(), args, Options{Name: "acme-lint", Stdin: strings.NewReader(stopEvent), Stdout: &out, Stderr: &out})
		return out.String()
	}
	for line, want := range map[string]string{
		"--help":                           "Usage: acme-lint [COMMAND]",
		"--nope":                           "(see acme-lint check --help)",
		"hook claude --config pinned.yaml": "acme-lint could not check",
		"version":                          "acme-lint ",
		"resume":                           "`acme-lint new TOPIC`",
		"completion bash":                  "-F _acme-lint acme-lint",
	} {
		if got := run(strings.Fields(line)...); !strings.Contains(got, want) || strings.Contains(got, "handofflint ") {
			t.Errorf("%s: want %q in:\n%s", line, want, got)
		}
	}
	run("init", "--claude", "--github", "--gitlab", "--pre-commit")
	for file, want := range map[string]string{
		".claude/settings.json":             `"acme-lint hook claude"`,
		".github/workflows/handofflint.yml": "run: acme-lint config --fetch",
		".gitlab-ci.yml":                    "- acme-lint config --fetch\n    - acme-lint check",
		".pre-commit-config.yaml":           "entry: acme-lint pre-commit",
	} {
		if got, _ := os.ReadFile(file); !strings.Contains(string(got), want) {
			t.Errorf("%s: want %q in:\n%s", file, want, got)
		}
	}
	if again := run("init", "--claude", "--gitlab", "--pre-commit"); strings.Count(again, "kept") != strings.Count(again, "\n") {
		t.Errorf("a second init does not know its own work:\n%s", again)
	}
}

func TestACustomProgramLeavesAUsersTextAlone(t *testing.T) {
	isolateCache(t)
	const step = "Run `handofflint list` in the depot"
	inFolderWith(t, map[string]string{"HANDOFF.md": "Goal: Count the crates\nNext: " + step + "\n", "old-handoff.md": "Status: complete\n"})
	for _, c := range []struct {
		args  []string
		wants []string
	}{
		{[]string{"resume"}, []string{step, "see `acme-lint list`"}},
		{[]string{"hook", "claude"}, []string{step, "acme-lint found"}},
		{[]string{"explain", step}, []string{step}},
	} {
		var out strings.Builder
		event := strings.NewReader(`{"hook_event_name": "SessionStart"}`)
		Run(t.Context(), c.args, Options{Name: "acme-lint", Stdin: event, Stdout: &out, Stderr: &out})
		for _, want := range c.wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%v: want %q in:\n%s", c.args, want, &out)
			}
		}
	}
}
