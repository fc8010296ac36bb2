package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

type compositeAction struct {
	folder string
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Run, Uses, If string
			Env           map[string]string
		}
	}
}

// runStep runs a step as the runner does, and returns its log and exit code.
func (a *compositeAction) runStep(t *testing.T, index int, inputs map[string]string) (string, int) {
	step := a.Runs.Steps[index]
	shell := exec.Command("bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", step.Run)
	shell.Env = append(os.Environ(), "GITHUB_ACTION_PATH="+a.folder, "GITHUB_OUTPUT=outputs")
	for variable, value := range step.Env {
		for name, input := range a.Inputs {
			given, ok := inputs[name]
			if !ok {
				given = input.Default
			}
			value = strings.ReplaceAll(value, "${{ inputs."+name+" }}", given)
		}
		shell.Env = append(shell.Env, variable+"="+value)
	}
	log, err := shell.CombinedOutput()
	if shell.ProcessState == nil || strings.Contains(step.Run, "${{") {
		t.Fatalf("the step cannot run, or has an input pasted into its script: %v", err)
	}
	return string(log), shell.ProcessState.ExitCode()
}

func TestActionSteps(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it builds the tool, in bash")
	}
	folder, _ := filepath.Abs("../../.github/actions/handofflint")
	action := compositeAction{folder: folder}
	data, err := os.ReadFile(filepath.Join(folder, "action.yml"))
	if err == nil {
		err = yaml.Unmarshal(data, &action)
	}
	if err != nil {
		t.Fatal(err)
	}
	const look, install, build, check = 0, 1, 2, 3
	t.Chdir(t.TempDir())
	t.Setenv("RUNNER_TEMP", t.TempDir())
	if log, code := action.runStep(t, look, nil); code != 0 {
		t.Fatal(log)
	}
	if outputs, _ := os.ReadFile("outputs"); len(outputs) > 0 || action.Runs.Steps[install].If != "steps.go.outputs.missing == 'true'" {
		t.Errorf("%s would replace the job's Go; the outputs are %q", action.Runs.Steps[install].Uses, outputs)
	}
	// The job may be set up to build something else.
	t.Setenv("GOOS", "plan9")
	t.Setenv("GOFLAGS", "-mod=vendor")
	if log, code := action.runStep(t, build, nil); code != 0 {
		t.Fatal(log)
	}
	t.Run("a pinned policy", func(t *testing.T) {
		isolateCache(t)
		pinned := publish(t, t.TempDir(), map[string]string{"policy.yaml": "rules: {missing_owner: error}\n"})
		inProjectWith(t, map[string]string{"ci.yaml": "extends: " + pinned, "HANDOFF.md": plainHandoff})
		if log, code := action.runStep(t, check, map[string]string{"args": "--require --config ci.yaml"}); code != 1 {
			t.Errorf("exit code %d, want 1:\n%s", code, log)
		}
	})
	for name, c := range map[string]struct {
		inputs      map[string]string
		code        int
		says, sarif string
	}{
		"defaults":   {nil, 1, "::error file=bad handoff.json,line=1", "handofflint.sarif"},
		"paths":      {map[string]string{"paths": "HANDOFF.md\nbad handoff.json\n"}, 1, "::error file=bad handoff.json", "handofflint.sarif"},
		"passing":    {map[string]string{"args": "--exclude *.json\n--require", "sarif-file": "out/a b.sarif"}, 0, "", "out/a b.sarif"},
		"never fail": {map[string]string{"args": "--fail-on never"}, 0, "::error ", "handofflint.sarif"},
		"bad usage":  {map[string]string{"args": "--strcit"}, 2, "unknown flag", ""},
	} {
		t.Run(name, func(t *testing.T) {
			inProjectWith(t, map[string]string{"bad handoff.json": "{", "HANDOFF.md": "# Handoff\n\n## Next steps\n\n1. Replay Monday's export, and compare the totals.\n"})
			log, code := action.runStep(t, check, c.inputs)
			if code != c.code || !strings.Contains(log, c.says) {
				t.Errorf("exit code %d, want %d and %q in:\n%s", code, c.code, c.says, log)
			}
			want := "exit-code=" + strconv.Itoa(c.code) + "\n"
			if c.sarif != "" {
				want += "sarif-file=" + c.sarif + "\n"
				if sarif, err := os.ReadFile(c.sarif); !strings.Contains(string(sarif), `"2.1.0"`) {
					t.Errorf("no SARIF (%v): %s", err, sarif)
				}
			}
			if outputs, _ := os.ReadFile("outputs"); string(outputs) != want {
				t.Errorf("the outputs are %q, want %q", outputs, want)
			}
		})
	}
}
