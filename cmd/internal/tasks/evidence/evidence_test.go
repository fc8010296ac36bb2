package evidence

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestSearch(t *testing.T) {
	dir := t.TempDir()
	ruletest.Write(t, dir,
		engine.File{Name: "limit.go", Text: "package limit\n\ntype HTTPRateLimiter struct{}\n\n// TODO: webhook signatures\nfunc legacyParser() {}\n"},
		engine.File{Name: "invoice.py", Text: "def export_pdf(): pass\n"},
		engine.File{Name: "PLAN.md", Text: "Dark theme\n"},
		engine.File{Name: "list/1.json", Text: `{"subject": "Audit trail"}`},
	)
	ruletest.Git(t, dir, "init -q", "add .", "commit -qm retry-failed-uploads", "commit --allow-empty -qm shard-migration-1")
	repository, err := repo.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer repository.Close()
	wants := map[string]string{
		"Retries for failing uploads": "commit ",
		"Add HTTP rate limiting":      "the code at limit.go:3",
		"Export invoices as PDF":      "the code at invoice.py:1",
		"Shard migration 2":           "",
		"Add webhook signatures":      "",
		"Remove the legacy parser":    "",
		"Add a dark theme":            "",
		"Add an audit trail":          "",
	}
	var queries []*Query
	for text := range wants {
		queries = append(queries, NewQuery(text))
	}
	if err := InCommits(repository, queries); err != nil {
		t.Fatal(err)
	}
	if err := InCode(repository, queries, filepath.Join(dir, "list")); err != nil {
		t.Fatal(err)
	}
	for _, q := range queries {
		if want := wants[q.Text]; q.Generic() || !strings.HasPrefix(q.Found, want) || (want == "") != (q.Found == "") {
			t.Errorf("%q (%q): found %q, want %q", q.Text, q.keywords, q.Found, want)
		}
	}
}

func TestGeneric(t *testing.T) {
	for _, text := range []string{"", "Fix it", "Fix the bugs", "Update documentation", "Clean up the code", "Task 12", "Fix login"} {
		if q := NewQuery(text); !q.Generic() {
			t.Errorf("%q has the keywords %q", text, q.keywords)
		}
	}
}
