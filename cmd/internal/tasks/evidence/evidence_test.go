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
	if err := InCommits(repository, queries, filepath.Join(dir, "list")); err != nil {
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

func TestTasksAreNoEvidence(t *testing.T) {
	const task = `{"subject": "Add an audit trail"}`
	cases := []struct {
		list, file string
		counts     bool
	}{
		{"list", "list/1.json", false},
		{"list", "list/archive/done.json", false},
		{"list", "old/1.JSON", false},
		{".", "1.json.orig", false},
		{"../elsewhere", "list/1.json", false},
		{"list", "listing/audit.json", true},
		{".", "audit.json", true},
		{"..", "audit.json", true},
	}
	for _, c := range cases {
		dir := t.TempDir()
		ruletest.Write(t, dir, engine.File{Name: c.file, Text: task})
		ruletest.Git(t, dir, "init -q", "add .", "commit -qm audit-trail")
		repository, err := repo.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, search := range []func(*repo.Repository, []*Query, string) error{InCommits, InCode} {
			query := NewQuery("Add an audit trail")
			err := search(repository, []*Query{query}, filepath.Join(repository.Dir(), c.list))
			if err != nil || (query.Found != "") != c.counts {
				t.Errorf("%s, with the list in %s: found %q, error %v", c.file, c.list, query.Found, err)
			}
		}
		_ = repository.Close()
	}
}

func TestGeneric(t *testing.T) {
	for _, text := range []string{"", "Fix it", "Fix the bugs", "Update documentation", "Clean up the code", "Task 12", "Fix login"} {
		if q := NewQuery(text); !q.Generic() {
			t.Errorf("%q has the keywords %q", text, q.keywords)
		}
	}
}
