package report_test

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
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
	aged := func(freshness handoff.Freshness) engine.FileResult {
		return engine.FileResult{Age: handoff.Age{Freshness: freshness}}
	}
	result := &engine.Report{Freshness: handoff.Stale, Files: []engine.FileResult{aged(handoff.Stale), aged(handoff.WithinLimit)}}
	if out, _ := render(t, "concise", result); !strings.HasSuffix(out, " in 2 files; 1 file stale\n") {
		t.Errorf("got %q", out)
	}
}
