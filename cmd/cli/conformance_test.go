package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
)

type conformanceCase struct {
	ID, Freshness string
	Args          []string
	Exit          int
	Issues        [][2]string
	Text          string
	Base64        []byte
}

// TestConformance compares with the recorded results of task-handoff-check.
func TestConformance(t *testing.T) {
	recorded, err := os.ReadFile("../../testdata/handoff-v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	file, count := filepath.Join(t.TempDir(), "handoff.json"), 0
	for line := range bytes.Lines(recorded) {
		var c conformanceCase
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, append(c.Base64, c.Text...), 0o644); err != nil {
			t.Fatal(err)
		}
		count++
		code, stdout, stderr := runApp("", append([]string{file, "--json", "--no-config"}, c.Args...)...)
		if code != c.Exit || code == 2 && (stdout != "" || stderr == "") {
			t.Errorf("%s: exit %d, want %d\n%s%s", c.ID, code, c.Exit, stdout, stderr)
		} else if code != 2 {
			compareReport(t, c, stdout)
		}
	}
	if count != 887 {
		t.Errorf("ran %d cases, want 887", count)
	}
}

func compareReport(t *testing.T, c conformanceCase, stdout string) {
	t.Helper()
	var got struct {
		OK               bool
		Scope, Freshness string
		Issues           []engine.Issue
	}
	if err := json.Unmarshal([]byte(stdout), &got); err != nil {
		t.Fatalf("%s: %v", c.ID, err)
	}
	found, want := map[[2]string]bool{}, map[[2]string]bool{}
	for _, issue := range got.Issues {
		if issue.Severity == "error" && issue.Code != "leaked_secret" && issue.Code != "hidden_text" {
			found[[2]string{issue.Code, issue.Location}] = true
		}
	}
	for _, issue := range c.Issues {
		want[issue] = true
	}
	if diff := cmp.Diff(want, found); diff != "" || got.OK != (c.Exit == 0) || got.Scope != "handoff_consistency" || got.Freshness != c.Freshness {
		t.Errorf("%s: ok %t, freshness %s (want %s); issues (-want +got):\n%s", c.ID, got.OK, got.Freshness, c.Freshness, diff)
	}
}
