package repository

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestMissingPathInAStepThatAddsToIt(t *testing.T) {
	deleted := engine.Given{Files: sourceFile, Git: []string{"add .", "commit -m start", "rm -q " + source, "commit -m tidy"}}
	ruletest.Run(t, missingPath,
		ruletest.Case{Text: "Next: Write the totals in `«src/export.go»` for the auditors.\n", Given: deleted, Says: []string{"is gone"}},
		ruletest.Case{Text: "Next: Write the totals in `src/totals.go` for the auditors.\n", Given: deleted},
		ruletest.Case{Text: "Next: Delete `src/export.go` once the auditors agree.\n", Given: deleted},
	)
}

func TestMissingPath(t *testing.T) {
	ignoring := writing("The report is `reports/totals.csv`.\n")
	ignoring.Given.Files = append([]engine.File{{Name: ".gitignore", Text: "reports/\n"}}, sourceFile...)
	nested := writing("See `notes/plan.md`, `../../src/export.go` and `«src/gone.go»`.\n")
	nested.File, nested.Given.Files = "docs/work/HANDOFF.md", append([]engine.File{{Name: "docs/work/notes/plan.md"}}, sourceFile...)
	declared := writing(strings.Replace(sample.Valid, "reports/unit.txt", "«reports/unit.txt»", 1))
	declared.File = sample.File
	ruletest.Run(t, missingPath, ignoring, nested, declared,
		writing("See `«src/gone.go:12»`, [the plan](«docs/plan%20b.md») and «src/lost.go».\n"),
		writing("## Key files\n\n- `«totals.go»`\n- `export.go`\n\n| File | Role |\n|---|---|\n| «src/gone.go» | sums |\n"),
		writing("Add a retry to `«src/a.go»`.\n\nUpdate `«src/b.go»` to add retries.\n\nRemove the debug print in `«src/c.go»`.\n"),
		writing("In the billing repo, see `src/a.go`.\n\n- D src/b.go\n- ~~`src/c.go`~~\n- `src/d.go` (not started)\n- Add tests in `src/e_test.go`\n"),
		writing("詳細は«src/gone.go»を参照。\n"),
		writing("Create `src/new.go`.\n\nI deleted `src/old.go`.\n\n## Files to create\n\n- `src/a.go`\n\nThen edit `src/new.go`.\n"),
		writing("See `src/*.go`, `dist/app.js`, github.com/a/b.go, https://a.example/b/c.md, `/api/v1/users`, feature/login, and/or Node.js.\n"),
		writing("See `../other/main.go`, `/etc/app.conf`, `:(top)x/y.go`, `--output=a/b.go` and `path/to/file.go`. It uses totals.go.\n"),
		saying(writing("See `«src/export.go»`.\n", "mv src/export.go src/queue.go", "commit -m rename"), "cite src/queue.go"),
		saying(writing("See `«src/export.go»`.\n", "mv src/export.go src/queue.go"), "cite src/queue.go"),
		among("See `lib/tax.py` and `«src/gone.go»`.\n", "src/a.go", "", ".gitmodules", "[submodule \"tax\"]\n\tpath = tax\n", "tax/.keep", ""),
		in("See `src/export.go` and `«src/gone.go»`.\n", "status"),
	)
}

func TestATickedTaskHasMadeItsFile(t *testing.T) {
	ruletest.Run(t, missingPath,
		writing("- [x] Create `«src/queue.go»`\n"),
		writing("## Phase 1: to be built\n\n- [x] T1: Write `«src/queue.go»` and `«queue_test.go»`\n- [ ] Write `src/retry.go`\n"),

		writing("- [x] Create `src/export.go`\n- [x] Add `export.go`\n- [x] Delete `src/old.go`\n"),
		writing("## Plan\n\n- [x] Write the design for the new `src/queue.go`\n- [x] Create `src/probe.go` (since deleted)\n"),
		writing("## In the billing repo\n\n- [x] Create `src/queue.go`\n"),
	)
}

func TestEveryCitationIsVerified(t *testing.T) {
	ruletest.Run(t, missingPath, writing(strings.Repeat("See `src/export.go`.\n\n", 6000)+"See `«src/queue.go»`.\n"))
}
