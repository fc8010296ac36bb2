package consistency

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

const (
	recordFile = "handoff-2026-03-10-exports.md"
	recordHead = "---\ntype: handoff\ntopic: exports\nstatus: completed\ncreated: 2026-03-10\ncompleted: 2026-03-11\n---\n\n"
)

func routedHead(producer, status string) string {
	return "---\nproducer: " + producer + "\nnext_agent: planner\nreason: The turn is over\nstatus: " + status + "\n---\n\n"
}

func TestStatusConflict(t *testing.T) {
	const blocker = "blockers: ¶[{description: The vendor key has expired, owner: Security}]\n"
	v1 := func(state, blockers string) string {
		return sample.Head + state + sample.NoInputs + sample.Evidence + blockers + sample.Criteria
	}
	ruletest.Run(t, statusConflict,
		ruletest.Case{File: sample.File, Text: v1("status: complete\nnext_action: «Deploy it»\n", sample.NoBlockers)},
		ruletest.Case{File: sample.File, Text: v1("status: blocked\nnext_action: Renew the key\n", "blockers: «[]»\n")},
		ruletest.Case{File: sample.File, Text: v1(sample.Working, blocker), Says: []string{"vendor key"}},
		ruletest.Case{File: sample.File, Text: v1(sample.Complete, sample.NoBlockers)},

		ruletest.Case{Text: sample.Title + "Status: complete\n\n## Blockers\n\n¶- The vendor key has expired.\n", Says: []string{"line 3"}},
		ruletest.Case{Text: sample.Title + "Status: complete\n\n## In progress\n\n¶- Moving the retry loop\n"},
		ruletest.Case{Text: sample.Title + "¶Status: blocked\n\n" + sample.Next},
		ruletest.Case{Text: sample.Title + "Status: complete\n\n## Blockers\n\nNone.\n\n## Follow-ups\n\n- Tune the batch size.\n"},

		ruletest.Case{File: recordFile, Text: recordHead + "## Blockers\n\n¶- The vendor key has expired.\n"},
		ruletest.Case{File: recordFile, Text: recordHead + "## Blockers\n\nNone.\n"},
	)
}

func TestCompleteBesideLooseEnds(t *testing.T) {
	const complete = sample.Title + "Status: complete\n\n"
	var cases []ruletest.Case
	for _, text := range []string{
		"¶The build is still running.", "- Lint: clean\n¶- CI: pending", "¶Three specs still fail on Windows.",
		"¶Tasks done: 4/7", "¶2 of 5 stories are finished.", "¶It only needs a push.",

		"0 tests fail.", "Tests: 48 passed, 0 failing.", "Two tests fail, but they are unrelated.", "The tests were failing before.",
		"If the build fails, clear the cache.", "6 of 6 phases are done.", "Phase 3 of 6 is done.", "Tasks done on 3/4/2026.",
		"## Known issues\n\nTwo tests fail on Windows.", "```\n2 tests failing\n```",
	} {
		cases = append(cases, ruletest.Case{Text: complete + text + "\n"})
	}
	ruletest.Run(t, statusConflict, cases...)
}

func TestStatusConflictInVerdicts(t *testing.T) {
	var cases []ruletest.Case
	for status, bodies := range map[string][]string{
		"verified_pass": {
			"## Verdict\n\n**«BLOCKED»** on the retry test.\n",
			"## Verdict: «BLOCKED»\n",
			"## Verdict\n\n«REJECTED»\n",
			"# Audit\n\n**Verdict:** **«BLOCKED»**\n",
			"# Audit\n\n**Verdict:** APPROVED\n\n## First round\n\n**Verdict:** BLOCKED\n",
			"# Audit\n\n## Verdict\n\n«Blocked».\n",
			"## Verdict\n\nAPPROVED. The first round ended BLOCKED.\n",
			"## Verdict\n\nNot BLOCKED any more; the blocked queue drains.\n",
			"## Checks Run\n\n- lint: PASS\n- tests: «FAIL»\n",
			"## Checks Run\n\n- «FAIL» - tests\n",
			"## Checks Run\n\n- unit: 0 FAIL, load: 2 «FAILED»\n",
			"## Checks Run\n\n| Check | Result |\n|---|---|\n| tests | «FAIL» |\n",
			"## Checks Run\n\n- tests: PASS (was FAIL)\n- retry: FAIL -> PASS\n- totals: FAIL: 0\n- FAIL_FAST is on\n- 41 passed, 0 failed\n",
			"## Checks Run\n\n- tests: «FAIL» (12 PASS)\n",
			"## Checks Run\n\n- tests: **«FAIL»** (PASS expected)\n",
			"## Checks Run\n\n- tests: «failed» (12 pass)\n",
			"## Checks Run\n\n- tests: 12 PASS, 1 «FAIL»\n",
			"## Checks Run\n\n- PASS: 12, «FAIL»: 1\n",
			"## Checks Run\n\n- lint: PASS, tests: «FAIL»\n",
			"## Checks Run\n\n- `grep PASS log`: `«FAIL»`\n",
			"## Checks Run\n\n- `grep FAIL log`: PASS\n- PASS: `grep FAIL test.log` finds nothing\n- `go test ./... | grep -c FAIL`: 0\n- FAIL-safe test: PASS\n",
			"## Checks Run\n\n- tests: PASS, though the log has a FAIL line\n- FAIL: 0, PASS: 12\n- retry: PASS; before the fix: FAIL\n",
			"## Checks Run\n\n| Check | Result | Note |\n|---|---|---|\n| `grep FAIL` | PASS | one FAIL is a fixture |\n",
			"## Notes\n\nBLOCKED and FAIL are words of the protocol.\n",
		},
		"verified_fail": {
			"## Verdict\n\n«APPROVED»\n",
			"## Verdict\n\nNOT APPROVED\n",
			"## Verdict\n\nBLOCKED until the totals are APPROVED\n\n## Checks Run\n\n- tests: FAIL\n",
		},
		"escalate_to_user": {"## Verdict\n\nBLOCKED\n"},
	} {
		for _, body := range bodies {
			cases = append(cases, ruletest.Case{Text: routedHead("auditor", status) + body})
		}
	}
	ruletest.Run(t, statusConflict, cases...)
}

func TestStatusConflictInPackets(t *testing.T) {
	var cases []ruletest.Case
	for _, c := range [][3]string{ // completed, unresolved, next action
		{"None", "Do not run the migration", "«Run the migration»"},
		{"None", "Don't run the migration yet", "«Run the migration today»"},
		{"None", "Never run the migration", "«Take a backup, then run the migration»"},
		{"None", "The migration must not be run on production", "«Run the migration on production»"},
		{"None", "Cannot deploy to production until legal approves", "«Deploy to production»"},
		{"None", "Deploying to production is blocked by legal", "«Deploy to production»"},
		{"None", "Legal is reviewing; do not deploy", "«Deploy the exporter»"},
		{"Migrate the ledger", "«migrate the ledger.»", "Tag the release"},
		{"Wrote the consumer", "«Write the consumer»", "Tag the release"},

		{"None", "None", "Run the migration"},
		{"Ported the C++ client", "Port the C# client", "Port the C# client"},
		{"Migrated the ledger (staging)", "Migrate the ledger (production)", "Tag the release"},
		{"None", "Do not run the migration", "Run the migration tests"},
		{"None", "Do not run the migration", "Run the migration in dry-run mode"},
		{"None", "Do not run the migration", "Do not run the migration; review its plan"},
		{"None", "Do not forget to run the migration", "Run the migration"},
		{"None", "Do not run the migration before the backup", "Take the backup, then run the migration"},
		{"None", "Cannot deploy to production until legal approves", "Deploy to staging"},
		{"None", "Cannot deploy to production until legal approves", "Deploy to production once legal approves"},
		{"None", "Cannot deploy to production until legal approves", "Ask legal whether we may deploy to production"},
		{"None", "Cannot reproduce the crash", "Reproduce the crash"},
		{"None", "Cannot build the image", "Build the image with the older compiler"},
	} {
		cases = append(cases, ruletest.Case{File: "handoff.yaml", Text: "objective: Ship the exporter\nresume_token: exporter-02\n" +
			"completed:\n- " + c[0] + "\nunresolved:\n- " + c[1] + "\nnext_action: " + c[2] + "\n"})
	}
	ruletest.Run(t, statusConflict, cases...)
}
