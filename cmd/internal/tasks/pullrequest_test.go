package tasks

import (
	"testing"

	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestOnlyADeclaredPullRequestOfThisRepositoryNeedsNoQuestion(t *testing.T) {
	t.Setenv("GH_REPO", "")
	const box = "\ncheckbox_text: Add tests"
	dir := writeList(t)
	ruletest.Git(t, dir, "init -q", "remote add origin git@github.com:fork/shop.git", "remote add upstream https://github.com/acme/shop.git")
	for _, c := range []struct{ subject, description, unasked, withYes string }{
		{"Add tests", "pr: 1" + box, "c", "c"},
		{"Add tests", "pr: https://github.com/Acme/shop/pull/1" + box, "c", "c"},
		{"Add tests", "pr: acme/shop#1" + box, "c", "c"},
		{"Undo what PR #1 broke", "", "p", "c"},
		{"Port PR #1", "See https://github.com/acme/shop/pull/1.", "p", "c"},
		{"Add tests", "pr: 1" + box + "\nNeeds https://github.com/acme/sdk/pull/8.", "p", "c"},
		{"Add tests", "pr: acme/sdk#1" + box, "p", "p"},
		{"Add tests", "pr: fork/shop#1" + box, "p", "p"},
		{"Add tests", "pr: 1\nrepo: acme/sdk" + box, "p", "p"},
		{"Add tests", "pr: 1" + box + "\nhttps://git.example/acme/shop/pull/1", "p", "p"},
	} {
		t.Run(c.subject+" "+c.description, func(t *testing.T) {
			writeTask(t, dir, 1, c.subject, c.description, store.Pending)
			session, _ := sessionOn(t, dir, "")
			must(t, session.Sync(t.Context(), SyncOptions{}))
			wantStatuses(t, session, c.unasked)
			must(t, session.Sync(t.Context(), SyncOptions{Yes: true}))
			wantStatuses(t, session, c.withYes)
		})
	}
}

func TestOnlyAPersonCompletesTheTaskOfAnUnmergedPullRequest(t *testing.T) {
	for _, c := range []struct {
		typed string
		yes   bool
		want  string
	}{{"", false, "p"}, {"", true, "p"}, {"y\n", true, "p"}, {"n\n", false, "p"}, {"y\n", false, "c"}} {
		dir := writeList(t)
		ruletest.Write(t, dir, engine.File{Name: "prs.json", Text: `[{"number": 1, "state": "MERGED"}, {"number": 2, "state": "CLOSED"}]`})
		writeTask(t, dir, 1, "Follow PR #1 up", "pr: 2\ncheckbox_text: Add tests", store.Pending)
		session, _ := sessionOn(t, dir, c.typed)
		must(t, session.Sync(t.Context(), SyncOptions{Yes: c.yes}))
		wantStatuses(t, session, c.want)
	}
}
