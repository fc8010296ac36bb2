package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// story is a repository in which roles take turns.
type story struct {
	t             *testing.T
	root, handoff string
}

func (s story) commit(files ...engine.File) string {
	ruletest.Write(s.t, s.root, files...)
	return ruletest.Git(s.t, s.root, "add .", "commit -q -m turn", "rev-parse HEAD")
}

func (s story) codes(text string) (codes []string) {
	s.t.Helper()
	ruletest.Write(s.t, s.root, engine.File{Name: s.handoff, Text: text})
	_, stdout, stderr := runApp("", "--verify", "--json", filepath.Join(s.root, s.handoff))
	var result struct{ Issues []struct{ Code string } }
	if err := json.Unmarshal([]byte(stdout), &result); err != nil {
		s.t.Fatalf("%v: %s", err, stderr)
	}
	for _, issue := range result.Issues {
		codes = append(codes, issue.Code)
	}
	return codes
}

// breakage replaces one text of a valid handoff, and must give just one finding.
type breakage struct{ code, old, replacement string }

func (s story) turn(text string, breakages ...breakage) {
	s.t.Helper()
	for _, b := range breakages {
		if got := s.codes(strings.ReplaceAll(text, b.old, b.replacement)); !slices.Equal(got, []string{b.code}) {
			s.t.Errorf("with %q for %q: got %v, want just %s", b.replacement, b.old, got, b.code)
		}
	}
	// The turn is valid both before and after it is committed.
	got := s.codes(text)
	s.commit()
	code, block, _ := runApp("", "--format", "validator", filepath.Join(s.root, s.handoff))
	if len(got) > 0 || code != 0 || !strings.HasPrefix(block, "VALID: YES\n") {
		s.t.Errorf("got %v, exit code %d and\n%s\nfor\n%s", got, code, block, text)
	}
}

func TestOneStoryFromPlannerToFinalizer(t *testing.T) {
	const packet = "## Work Packet\n\n- **Objective:** Send each export once\n- **Files in scope:** export/\n- **Files out of bounds:** export/schema.sql\n" +
		"- **Context:** A retry sends it twice\n- **Verification command:** `touch ran`\n- **Expected next route:** auditor\n\n"
	head := func(producer, next, more string) string {
		return "---\nproducer: " + producer + "\nnext_agent: " + next + "\nreason: The turn is over\nepic_id: E1\nstory_id: S1\nremaining_stories: []\n" + more + "---\n\n"
	}
	evidence := func(commit string) string {
		return "## Verification Evidence\n\n- **Commands run:** `touch ran` and $(touch ran)\n- **Output summary:** 41 passed\n- **Commit SHA verified:** " + commit +
			"\n- **Files changed or reviewed:** `export/queue.go`\n- **Unresolved concerns:** none\n\n"
	}
	s := story{t, t.TempDir(), "docs/handoff/HANDOFF.md"}
	t.Chdir(s.root)
	ruletest.Git(t, s.root, "init -q -b main")
	s.commit(engine.File{Name: "export/schema.sql", Text: "-- exports\n"})
	s.turn("---\nproducer: user\nnext_agent: planner\nreason: Start the epic\nepic_id: E1\nremaining_stories: [S1]\n---\n\nPlan the move to the queue.\n")

	s.turn(head("planner", "backend", "")+packet,
		breakage{"incomplete_work_packet", "- **Files in scope:** export/\n", ""},
		breakage{"invalid_schema", "next_agent: backend", "next_agent: codex"},
		breakage{"missing_frontmatter", "---\nproducer", "\n---\nproducer"},
		breakage{"dropped_story", "story_id: S1", "story_id: S9"},
		breakage{"unclear_reason", "The turn is over", "Fix #12"})

	first := s.commit(engine.File{Name: "export/queue.go", Text: "package export\n"})
	s.turn(head("backend", "auditor", "status: ready_for_review\nscope_sha: "+first+"\n")+evidence(first)+packet,
		breakage{"invalid_route", "next_agent: auditor", "next_agent: planner"},
		breakage{"invalid_sha", "scope_sha: " + first, "scope_sha: HEAD"},
		breakage{"missing_sha", "scope_sha: " + first + "\n", ""},
		breakage{"missing_evidence", evidence(first), ""},
		breakage{"altered_assignment", packet, ""})

	s.turn(head("auditor", "backend", "status: verified_fail\nscope_sha: "+first+"\n")+"## Verdict\n\nBLOCKED\n\n"+evidence(first)+packet,
		breakage{"altered_assignment", "Send each export once", "Rewrite billing"},
		breakage{"status_conflict", "BLOCKED", "APPROVED"},
		breakage{"unexpected_close", "status:", "close_type: story\nstatus:"})

	handback := func(commit string) string {
		return head("backend", "auditor", "status: ready_for_review\nscope_sha: "+commit+"\nprior_sha: "+first+"\n") + evidence(commit) + packet
	}
	stray := s.commit(engine.File{Name: "export/schema.sql", Text: "-- changed\n"})
	if got := s.codes(handback(stray)); !slices.Equal(got, []string{"scope_violation"}) {
		t.Errorf("a commit out of bounds: got %v", got)
	}
	ruletest.Git(t, s.root, "reset -q --hard HEAD~1")
	second := s.commit(engine.File{Name: "export/queue.go", Text: "package export // once\n"})
	s.turn(handback(second),
		breakage{"incomplete_evidence", "Output summary", "Output Summary"},
		breakage{"hedged_claim", "41 passed", "It should work"},
		breakage{"unknown_commit", "prior_sha: " + first, "prior_sha: abcdef1"})

	s.turn(head("auditor", "finalizer", "status: verified_pass\nclose_type: epic\nscope_sha: "+second+"\n")+"## Checks Run\n\n- tests: PASS\n\n"+evidence(second),
		breakage{"stale_sha", "scope_sha: " + second, "scope_sha: " + first},
		breakage{"status_conflict", "tests: PASS", "tests: FAIL"},
		breakage{"invalid_route", "close_type: epic", "close_type: story"})

	closing := head("finalizer", "user", "") + "The epic is closed, and the ledger has it.\n"
	s.turn(closing,
		breakage{"invalid_route", "next_agent: user", "next_agent: backend"},
		breakage{"thin_body", "The epic is closed, and the ledger has it.", "Done."})
	if _, err := os.Stat(filepath.Join(s.root, "ran")); err == nil {
		t.Error("a command that a handoff names was run")
	}
	ruletest.Write(t, s.root, engine.File{Name: "notes.txt", Text: "left over\n"})
	if got := s.codes(closing); !slices.Equal(got, []string{"dirty_tree"}) {
		t.Errorf("a file left over: got %v", got)
	}
}
