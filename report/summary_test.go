package report_test

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
)

func TestAnEmptyListOfBlockersIsNotFound(t *testing.T) {
	for text, want := range map[string]string{
		"Blockers: none\n":             "Not found: objective, owner, next step, done criteria, evidence. It lists no blockers.",
		"Blockers: the kiln is cold\n": "Found: blockers.",
	} {
		if out, _ := render(t, "text", checkText(t, "HANDOFF.md", text, "echo")); !strings.Contains(out, want) {
			t.Errorf("%q gives %q", text, out)
		}
	}
}

func TestTheVerdictCountsTheStaleFiles(t *testing.T) {
	aged := func(freshness engine.Freshness) engine.FileResult {
		return engine.FileResult{Age: engine.Age{Freshness: freshness}}
	}
	result := &engine.Report{Freshness: engine.Stale, Files: []engine.FileResult{aged(engine.Stale), aged(engine.WithinLimit)}}
	if out, _ := render(t, "concise", result); !strings.HasSuffix(out, " in 2 files; 1 file stale\n") {
		t.Errorf("got %q", out)
	}
}
