package router

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func newLinter(t *testing.T, folder string) *engine.Linter {
	t.Helper()
	ruletest.Write(t, folder, engine.File{Name: "settings.yaml", Text: "providers: {Claude Code: auditor}\nroles: {mobile: {like: backend}}\n"})
	linter, err := engine.NewLinter(nil, engine.Options{Dialect: handoff.DialectRouted, ConfigFile: filepath.Join(folder, "settings.yaml")})
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

func front(lines ...string) string { return "---\n" + strings.Join(lines, "\n") + "\n---\n\n" }

func TestDecide(t *testing.T) {
	const stands, derived, open = "stands", "derived", "open"
	linter := newLinter(t, t.TempDir())
	for _, test := range []struct{ text, next, how string }{
		{front("producer: user", "next_agent: Planner", "reason: Go") + "Next: backend", "planner", stands},
		{front("producer: mobile", "next_agent: claude code", "reason: Go", "status: ready_for_review"), "auditor", stands},

		{front("producer: backend", "next_agent: planner", "reason: Go", "status: ready_for_review"), "validator", stands},
		{front("producer: backend", "status: verified_pass"), "validator", stands},
		{front("producer: backend", "next_agent: codex"), "validator", stands},
		{front("producer: backend", "status: done"), "validator", stands},
		{front("next_agent: auditor"), "validator", stands},
		{front("producer: user", "next_agent: planner"), "validator", stands},
		{front("producer: user", "next_agent: planner", `reason: ""`), "validator", stands},
		{front("producer: user", "next_agent: planner", "reason: TBD"), "validator", stands},
		{front("producer: user", "next_agent: planner", "reason: Go", "evidence_present: true"), "validator", stands},
		{front("producer: user", "evidence_present: true") + "Next: planner\n", "validator", stands},
		{" " + front("producer: user", "next_agent: planner", "reason: Go"), "validator", stands},
		{"-" + front("producer: user", "next_agent: planner", "reason: Go"), "validator", stands},
		{front("producer:user", "next_agent:planner", "reason:Go"), "validator", stands},
		{front("producer: user", "next_agent: planner", "reason: a: b"), "validator", stands},
		{front("producer: user", "next_agent: planner", "next_agent: tpm"), "validator", stands},
		{"\n" + front("producer: user", "next_agent: planner"), "validator", stands},
		{"---\nproducer: user\nnext_agent: planner\n\nNext: planner\n", "validator", stands},

		{front("producer: backend", "status: ready_for_review"), "auditor", derived},
		{front("status: escalate_to_user", "next_agent:"), "user", derived},
		{front("producer: auditor", "status: verified_pass", "close_type: epic"), "finalizer", derived},
		{front("producer: auditor", "status: verified_fail") + "## Next steps\n\n- frontend: mend the form\n- auditor: look again\n", "frontend", derived},
		{"Next agent: **tpm**", "tpm", derived},
		{"**Next step:** hand off to the auditor, then the planner\n", "auditor", derived},
		{"## Next step for mobile\n\nBuild the screen.\n", "mobile", derived},
		{"## Next\n\n1. Planner scopes the second story.\n", "planner", derived},
		{"## Next steps\n\n- [x] backend: build it\n- [ ] auditor: review it\n", "auditor", derived},
		{"Next: dispatch Claude Code\n", "auditor", derived},
		{"## Task Assignment\n\nAgent: frontend\n", "frontend", derived},

		{"", "user", open},
		{front("producer: auditor", "status: verified_fail"), "user", open},
		{front("producer: backend") + "Next: frontend\n", "user", open},
		{"Next: backend or frontend\n", "user", open},
		{"Next: backend/frontend\n", "user", open},
		{"Next: dispatch Codex\n", "user", open},
		{"Next: do not dispatch backend\n", "user", open},
		{"Agent: planner\n\nNext: planner\n", "user", open},
		{"Agent: backend\n", "user", open},
		{"Next release: backend\n", "user", open},
		{"## Next steps\n\n- Backend tests for the retry\n- Polish the React form\n- frontend/app.ts is slow\n- user-facing text\n", "user", open},
		{"```\nNext: backend\n```\n\n> Next: backend\n\n<!-- Next: backend -->\n", "user", open},
	} {
		document, err := linter.LoadBytes("HANDOFF.md", []byte(test.text))
		if err != nil {
			t.Fatal(err)
		}
		got := Decide(document, Writer{})
		if got.Next != test.next || got.Derived != (test.how == derived) || (strings.Count(got.Reason, "?") == 1) != (test.how == open) {
			t.Errorf("got %+v, want %s (%s), for:\n%s", got, test.next, test.how, test.text)
		}
	}
}

func TestStore(t *testing.T) {
	const (
		added = "---\nnext_agent: auditor\nreason: \"The body gives the next step to auditor.\"\nproducer: validator\n---\n\n"
		claim = "producer: backend # me\nstatus: ready_for_review\nreason:   'Done'\n---\ntext  "
	)
	secret := "ghp_" + strings.Repeat("a1B2c3", 6)
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	folder := t.TempDir()
	linter, path := newLinter(t, folder), filepath.Join(folder, "HANDOFF.md")
	for _, test := range []struct{ text, want string }{
		{"Next: auditor\n\n" + secret, added + "Next: auditor\n\n" + secret},
		{"\uFEFFNext: auditor\r\nmixed\n", "\uFEFF" + crlf(added) + "Next: auditor\r\nmixed\n"},
		{"---\n" + claim, "---\nnext_agent: auditor\n" + claim},
		{crlf("---\nnext_agent:\n" + claim), crlf("---\nnext_agent: auditor\n" + claim)},
		{"---\nnext_agent: # who?\n" + claim, "---\nnext_agent: auditor # who?\n" + claim},
		{"---\nnext_agent: null\n" + claim, "---\nnext_agent: auditor\n" + claim},
		{"---\nnext_agent: \"\"\n" + claim, "---\nnext_agent: auditor\n" + claim},
		{"---\n---\n\nNext: auditor\n", added + "Next: auditor\n"},
		// Nothing is written for these.
		{"Next: validator\n", ""},
		{front("status: ready_for_review"), ""},
		{front(`{"producer": "backend", "status": "ready_for_review"}`), ""},
	} {
		ruletest.Write(t, folder, engine.File{Name: "HANDOFF.md", Text: test.text})
		document, err := linter.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		refused, err := Store(linter, path, document, Decide(document, Writer{}), Writer{})
		got, _ := os.ReadFile(path)
		if err != nil || string(got) != cmp.Or(test.want, test.text) || (refused != "") != (test.want == "") {
			t.Errorf("%q became %q (%s, %v)", test.text, got, refused, err)
		}
	}
}
