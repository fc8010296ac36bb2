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
	repository, err := repo.Open(t.Context(), dir, repo.Options{})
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
			t.Errorf("%q (%v): found %q, want %q", q.Text, q.keywords, q.Found, want)
		}
	}
}

func TestOnlyACommitThatDidTheWorkIsEvidence(t *testing.T) {
	for _, c := range []struct {
		task     string
		messages []string // oldest first
		found    bool
	}{
		{"Delete the coupon export", []string{"Implement the coupon export"}, false},
		{"Delete the coupon export", []string{"Fix the coupon export"}, false},
		{"Delete the coupon export", []string{"Rename the coupon export"}, false},
		{"Delete the coupon export", []string{"chore(shop): dropped the coupon export (#4)"}, true},
		{"Add a coupon export", []string{"feat: implement coupon export"}, true},
		{"Coupon export", []string{"SHOP-3 Add the coupon export"}, true},
		{"Add a coupon export", []string{"[shop] Remove the coupon export"}, false},
		{"Add a coupon export", []string{"remove: coupon export"}, false},
		{"Add a coupon export", []string{"Disable the coupon export"}, false},
		{"Add a coupon export", []string{"Remove the banner, coupon export and badge"}, false},
		{"Add a coupon export", []string{"Remove the banner; add a coupon export"}, true},
		{"Fix the coupon export", []string{"Add the coupon export"}, false},
		{"Fix the coupon export", []string{"fix: coupon export"}, true},
		{"Enable nightly coupon export mails", []string{"Disable nightly coupon export mails"}, false},
		{"Export monthly coupons as PDF", []string{"Export monthly coupons as CSV"}, false},
		{"Export monthly coupons as PDF", []string{"Export coupons as PDF (#9)"}, true},
		{"Upgrade the coupon client to 4.2", []string{"Upgrade the coupon client to 2.4"}, false},
		{"Upgrade the coupon client to 4.2", []string{"Upgrade the coupon client from 4.1 to 4.2"}, true},
		{"Add a coupon export", []string{"Add a coupon export (#4)", `Revert "Add a coupon export" (#5)`}, false},
		{"Add a coupon export", []string{"Add a coupon export", "revert: coupons"}, false},
		{"Add a coupon export", []string{"Add a coupon export (#4)", "Revert #4"}, false},
		{"Add a coupon export", []string{"Add a coupon export", "Mend the build (#6)\n\n* Revert \"Add a coupon export\""}, false},
		{"Add a coupon export", []string{"Add a coupon export", "Drop the coupon export"}, false},
		{"Add a coupon export", []string{"Add a coupon export", "Drop a stray import from the coupon export"}, true},
		{"Add a coupon export", []string{"Add a coupon export", `Revert "Add a coupon export"`, `Reapply "Add a coupon export"`}, true},
		{"Revert the coupon export", []string{"Add a coupon export"}, false},
		{"Revert the coupon export", []string{"Add a coupon export", `Revert "Add a coupon export"`}, true},
	} {
		dir := t.TempDir()
		ruletest.Git(t, dir, "init -q")
		for _, message := range c.messages {
			ruletest.Write(t, dir, engine.File{Name: "message", Text: message})
			ruletest.Git(t, dir, "commit -q --allow-empty -F message")
		}
		repository, err := repo.Open(t.Context(), dir, repo.Options{})
		if err != nil {
			t.Fatal(err)
		}
		query := NewQuery(c.task)
		if err := InCommits(repository, []*Query{query}, dir); err != nil || (query.Found != "") != c.found {
			t.Errorf("%q after %q: found %q, error %v", c.task, c.messages, query.Found, err)
		}
		_ = repository.Close()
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
		repository, err := repo.Open(t.Context(), dir, repo.Options{})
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
			t.Errorf("%q has the keywords %v", text, q.keywords)
		}
	}
}
