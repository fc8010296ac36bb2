package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// agentAnswer has the keys that both agents document for the events in use.
type agentAnswer struct {
	Decision, Reason, SystemMessage string
	HookSpecificOutput              *struct{ HookEventName, AdditionalContext string }
}

// strictAnswer reads output as Codex does: one JSON object without unknown keys.
func strictAnswer(t *testing.T, output string) (answer agentAnswer) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(output))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&answer); err != nil || decoder.More() || len(output) >= 10000 {
		t.Fatalf("an agent would refuse or cut these %d bytes (%v):\n%s", len(output), err, output)
	}
	return answer
}

func askHook(t *testing.T, event string, args ...string) agentAnswer {
	t.Helper()
	code, stdout, stderr := runApp(event, args...)
	if code != 0 || stderr != "" {
		t.Fatalf("exit code %d, stderr %q; a hook exits 0", code, stderr)
	}
	return strictAnswer(t, stdout)
}

func inProjectWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

const (
	stopEvent = `{"hook_event_name": "Stop"}`
	editEvent = `{"hook_event_name": "PostToolUse", "tool_input": {"file_path": "handoff.json"}}`
)

func TestHookNeverBlocksOnItsOwnTrouble(t *testing.T) {
	inProjectWith(t, map[string]string{"handoff.json": "{", "broken.yaml": "rulez: {}\n"})
	for _, c := range []struct{ args, event, says string }{
		{"hook claude --strcit", stopEvent, "unknown flag --strcit"},
		{"--strcit hook codex", stopEvent, "write the flags after"},
		{"--format json hook claude", stopEvent, "write the flags after"},
		{"hook", stopEvent, "agent"},
		{"hook pilot", stopEvent, "pilot"},
		{"hook claude --rule nonsense", stopEvent, "unknown rule"},
		{"hook claude --config broken.yaml", editEvent, `unknown key "rulez"`},
		{"hook codex", "", "empty"},
		{"hook codex", "plain text", "not JSON"},
		{"hook codex", "[]", "must be a JSON object"},
		{"hook cursor", "\ufeff{}", "no hook_event_name"},
		{"hook codex", "{}", "no hook_event_name"},
		{"hook codex", `{"hook_event_name": "Stop", "stop_hook_active": "true"}`, "event's stop_hook_active must be a bool"},
		{"hook codex", `{"hook_event_name": "Stop", "cwd": "gone"}`, "cwd"},
		{"hook codex --" + strings.Repeat("<", 20000), stopEvent, "unknown flag"},
	} {
		answer := askHook(t, c.event, strings.Fields(c.args)...)
		if answer.Decision != "" || answer.HookSpecificOutput != nil || !strings.Contains(answer.SystemMessage, c.says) {
			t.Errorf("%.40s on %s: got %+v, want only a message with %q", c.args, c.event, answer, c.says)
		}
	}
}

type panickyReader struct{ read bool }

func (r *panickyReader) Read([]byte) (int, error) {
	if !r.read {
		r.read = true
		panic("out of order")
	}
	return 0, os.ErrClosed
}

func TestHookSurvivesAPanic(t *testing.T) {
	var out strings.Builder
	a := newApp(t.Context(), Options{Stdin: &panickyReader{}, Stdout: &out, Stderr: &out})
	code := a.run([]string{"hook", "claude"})
	if answer := strictAnswer(t, out.String()); code != 0 || answer.Decision != "" || !strings.Contains(answer.SystemMessage, "out of order") {
		t.Errorf("exit code %d, answer %+v", code, answer)
	}
}

func TestHookKeepsWhatMattersWhenOutputIsLong(t *testing.T) {
	// JSON spends six characters on each of these brackets.
	flood := `{"schema_version": 1, "completion_criteria": [` + strings.Repeat(`{"description": "<<<<<<", "met": true, "evidence": ["<<<<<<<<<<<<<<<<"]},`, 400) + `{}]}`
	var warnings strings.Builder
	for i := range 300 {
		fmt.Fprintf(&warnings, "key%d: close #12\n", i)
	}
	inProjectWith(t, map[string]string{"a-handoff.yaml": warnings.String(), "handoff.json": flood, "z-handoff.json": "{"})
	answer := askHook(t, stopEvent, "hook", "claude")
	for _, want := range []string{"[unknown_evidence]", "z-handoff.json:1:", "more not listed"} {
		if !strings.Contains(answer.Reason, want) {
			t.Errorf("the reason lacks %q:\n%s", want, answer.Reason)
		}
	}
	if strings.Contains(answer.Reason, ": warning [") {
		t.Errorf("a warning took the place of an error:\n%s", answer.Reason)
	}
}

func TestHookPutsWarningsWhereEachEventTakesThem(t *testing.T) {
	inProjectWith(t, map[string]string{"HANDOFF.md": "---\ngoal: close #12\n---\n# Handoff\n\n## Next steps\n\n1. Replay Monday's export, and compare the totals.\n"})
	for _, agent := range []string{"claude", "codex"} {
		edit := askHook(t, strings.Replace(editEvent, "handoff.json", "HANDOFF.md", 1), "hook", agent)
		if told := edit.HookSpecificOutput; edit.Decision != "" || told == nil || told.HookEventName != "PostToolUse" || !strings.Contains(told.AdditionalContext, "ambiguous_scalar") {
			t.Errorf("%s, after an edit: %+v", agent, edit)
		}
		for _, event := range []string{"Stop", "SubagentStop"} {
			stop := askHook(t, strings.Replace(stopEvent, "Stop", event, 1), "hook", agent)
			if stop.Decision != "" || stop.HookSpecificOutput != nil || !strings.Contains(stop.SystemMessage, "ambiguous_scalar") {
				t.Errorf("%s, %s: %+v", agent, event, stop)
			}
		}
		if strict := askHook(t, stopEvent, "hook", agent, "--preset", "strict"); strict.Decision != "block" {
			t.Errorf("%s, strict: %+v", agent, strict)
		}
	}
}

func TestHookWithoutGitJudgesByAge(t *testing.T) {
	inProjectWith(t, map[string]string{"handoff.json": "{", "old-handoff.json": "{"})
	if err := os.Chtimes("old-handoff.json", time.Time{}, time.Now().AddDate(0, 0, -2)); err != nil {
		t.Fatal(err)
	}
	if answer := askHook(t, stopEvent, "hook", "claude"); answer.Decision != "block" || strings.Contains(answer.Reason, "old-") {
		t.Errorf("got %+v, want a block for the new file only", answer)
	}
}
