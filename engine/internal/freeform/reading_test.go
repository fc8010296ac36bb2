package freeform

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

func read(text string) *handoff.Handoff { return Map(tree.Parse("HANDOFF.md", []byte(text)), nil) }

func texts(values []handoff.Value) (all []string) {
	for _, value := range values {
		all = append(all, value.Text)
	}
	return all
}

func TestAStepKeepsWhatItsColonIntroduces(t *testing.T) {
	got := texts(read("## Next steps\n\n1. Deploy with:\n   ```\n   make deploy\n   ```\n2. Tell:\n   - sales.\n   - support.\n").NextSteps)
	if diff := cmp.Diff([]string{"Deploy with: make deploy", "Tell: sales; support"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestALogSpeaksThroughItsNewestEntry(t *testing.T) {
	const (
		oldest = "\n\nGoal: Take refunds at the till\n\n### Constraints\n\n- Keep the old receipts\n\n### Blockers\n\n- No card reader\n\n### Next steps\n\n- Order a reader\n\n"
		middle = "\n\nStatus: blocked\n\n### Next steps\n\n- Plug it in\n\n"
		newest = "\n\nStatus: in progress\n\n### Next steps\n\n- Wire the refund hook\n\n"
	)
	for _, titles := range [][3]string{
		{"2026-03-01", "2026-03-02", "2026-03-09"},
		{"Session 9", "Session 10", "Session 11"},
		{"Update (March 1, 2026)", "Update (March 20, 2026)", "Update (April 2, 2026)"},
		{"2026-03-01 09:00: the till", "2026-03-01 13:00: the till", "2026-03-01 17:30: the till"},
	} {
		entries := []string{"## " + titles[0] + oldest, "## " + titles[1] + middle, "## " + titles[2] + newest}
		for range 2 {
			h := read("# Handoff\n\n" + strings.Join(entries, ""))
			got := slices.Concat(texts(h.NextSteps), texts(h.Constraints), []string{h.Objective.Text, string(h.Status)})
			want := []string{"Wire the refund hook", "Keep the old receipts", "Take refunds at the till", "in_progress"}
			if diff := cmp.Diff(want, got); diff != "" || len(h.Blockers) > 0 || len(h.Entries) != 3 {
				t.Errorf("%s: %d blockers, %d entries\n%s", entries[0], len(h.Blockers), len(h.Entries), diff)
			}
			slices.Reverse(entries)
		}
	}
}

func TestDatesInAPlanAreNoLog(t *testing.T) {
	h := read("## Next steps\n\n### 2026-03-02\n\n- Wire the refund hook\n\n### 2026-03-03\n\n- Tell sales\n")
	if len(h.Entries) > 0 || len(h.NextSteps) != 2 {
		t.Errorf("%d entries, and the steps %q", len(h.Entries), texts(h.NextSteps))
	}
}

func TestTheObjective(t *testing.T) {
	for text, want := range map[string]string{
		"# Handoff: add refunds to the till\n":                            "add refunds to the till",
		"# Handoff: refunds at the till\n\nGoal: Pay back card sales\n":   "Pay back card sales",
		"# Handoff\n\n**Session:** Refund hook and receipts\n":            "Refund hook and receipts",
		"# Handoff\n\n## What we were doing\n\nPaying back card sales.\n": "Paying back card sales.",
		"# Handoff\n\nWe are trying to pay back card sales.\n":            "We are trying to pay back card sales.",

		"# Tillware — Session Handoff (March 2, 2026)\n":                   "",
		"---\ntask: in_progress\n---\n# Handoff\n":                         "",
		"## Purpose\n\nSell tickets.\n\n## Goal\n\nPay back card sales.\n": "Pay back card sales.",
		"---\ntask: 3\n---\n# Handoff\n":                                   "",
		"# Handoff\n\nSession: 7f3a-11\n":                                  "",
		"# Handoff\n\n## Purpose\n\nThis file is for the next session.\n":  "",
	} {
		if got := read(text).Objective.Text; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTheState(t *testing.T) {
	const steps = "\n\n## Next steps\n\n- Wire the refund hook\n"
	type state struct {
		Status   handoff.Status
		Finished bool
	}
	for text, want := range map[string]state{
		"Status: complete":                                   {handoff.Complete, true},
		"Status: Phase 2 complete":                           {"", true},
		"Status: Phase 2 complete" + steps:                   {},
		"Remaining bugs: none" + steps:                       {},
		"Status: on hold" + steps:                            {Status: handoff.Blocked},
		"Status: phase 1 done, awaiting approval" + steps:    {Status: handoff.Blocked},
		"Status: abandoned" + steps:                          {handoff.Cancelled, true},
		"Status: cancelled orders now refund" + steps:        {},
		"> **Superseded** by the April handoff." + steps:     {handoff.Superseded, true},
		"# Refunds (obsolete)" + steps:                       {handoff.Superseded, true},
		"# Refunds (blocked)" + steps:                        {Status: handoff.Blocked},
		"# Blocked users page" + steps:                       {},
		"# Handoff: on hold orders report" + steps:           {},
		"Obsolete code was removed." + steps:                 {},
		"Status: not blocked" + steps:                        {},
		"Status: feature 4 is done\n\nNext: pick a new task": {"", true},
	} {
		h := read(text + "\n")
		if got := (state{h.Status, h.Finished.Stated()}); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestConstraintsAndDecisions(t *testing.T) {
	h := read("## Do not\n\n- Touch the ledger\n\n## Key decisions\n\n- Refunds go to the card\n\n## Pending decisions\n\n- Cash too?\n")
	got := [][]string{texts(h.Constraints), texts(h.Decisions)}
	if diff := cmp.Diff([][]string{{"Touch the ledger"}, {"Refunds go to the card"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAChoiceHasItsRunnerUpAndItsReasons(t *testing.T) {
	choice := read("## Future work\n\n- Add gift cards\n\n## Next steps\n\n- Wire the refund hook\n").Choices[0]()
	if len(choice.Candidates) != 2 {
		t.Fatalf("got %+v", choice)
	}
	best, second := choice.Candidates[0], choice.Candidates[1]
	if best.Text != "Wire the refund hook" || !best.Chosen || second.Chosen || len(best.Reasons) == 0 {
		t.Errorf("got %+v", choice)
	}
	if best.Probability <= second.Probability || best.Probability+second.Probability+choice.None > 1 {
		t.Errorf("the odds are %v, %v and %v", best.Probability, second.Probability, choice.None)
	}
}

func TestAWrappedFileWithAStrayFence(t *testing.T) {
	h := read("```markdown\n# Till\n\n## Ongoing\n\n- [ ] Wire the refund hook\n```\n\nWritten on Monday\n```\n")
	if diff := cmp.Diff([]string{"Wire the refund hook"}, texts(h.NextSteps)); diff != "" {
		t.Error(diff)
	}
}

func TestAPromptInAFenceUnderItsTitle(t *testing.T) {
	h := read("# Prompt for Monday\n\n```\n## Goal\n\nTake refunds\n\n## Next steps\n\n1. Wire the refund hook\n```\n")
	if diff := cmp.Diff([]string{"Wire the refund hook"}, texts(h.NextSteps)); diff != "" {
		t.Error(diff)
	}
}

func TestGotchasAttemptsAndHowToVerify(t *testing.T) {
	for _, labels := range [][3]string{
		{"## Gotchas", "## What didn't work", "## How to verify"},
		{"**Pitfalls:**", "**Dead ends:**", "**How to test:**"},
		{"### Caveats", "### Failed attempts", "### Verification commands"},
	} {
		h := read(oneStep + labels[0] + "\n\n- The till caches prices\n- Totals are in cents\n\n" +
			labels[1] + "\n\n- Polling the bank\n\n" + labels[2] + "\n\n- Run `make till`\n")
		got := [][]string{texts(h.Cautions), texts(h.Attempts), texts(h.HowToVerify), texts(h.NextSteps)}
		want := [][]string{{"The till caches prices", "Totals are in cents"}, {"Polling the bank"}, {"Run `make till`"}, {"Wire the refund hook"}}
		if diff := cmp.Diff(want, got); diff != "" || h.Unsure || len(h.Blockers) > 0 {
			t.Errorf("%q: unsure %t, blockers %v\n%s", labels, h.Unsure, h.Blockers, diff)
		}
	}
	if h := read("## Gotchas\n\nNone.\n\n## Dead ends\n\n- N/A\n"); len(h.Cautions)+len(h.Attempts) > 0 {
		t.Errorf("none gives %q and %q", texts(h.Cautions), texts(h.Attempts))
	}
}

func TestTheCommandsOfACodeBlockStayApart(t *testing.T) {
	const block = "```sh\ncd till\n\nmake \\\ncheck\n```\n"
	h := read("## Next steps\n\nDeploy with:\n\n" + block + "\n## How to verify\n\n" + block)
	got := [][]string{texts(h.NextSteps), texts(h.HowToVerify)}
	if diff := cmp.Diff([][]string{{"Deploy with: cd till; make check"}, {"cd till", "make check"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFileNameIsNoLabel(t *testing.T) {
	for _, files := range []string{
		"- `src/blockers.ts`: draws the list\n- **decisions.md**: the team's log\n- todo.py: the parser\n",
		"| File | Role |\n|---|---|\n| `blockers.go` | parses the list |\n| `lessons.go` | holds the course |\n",
		"### `ui/blockers.tsx`\n\n- Draws the list\n",
	} {
		h := read("# Till\n\n## Layout\n\n" + files + "\n" + oneStep)
		if len(h.Blockers)+len(h.Decisions)+len(h.Cautions) > 0 || h.Unsure || len(h.NextSteps) != 1 {
			t.Errorf("%q gives the blockers %v, %q, %q and the steps %q", files, h.Blockers, texts(h.Decisions), texts(h.Cautions), texts(h.NextSteps))
		}
	}
	if h := read("# NEXT_STEPS.md\n\n- Wire the refund hook\n"); h.Unsure || len(h.NextSteps) != 1 {
		t.Errorf("under a title that is the file's name, the steps are %q, unsure %t", texts(h.NextSteps), h.Unsure)
	}
}

func TestAnOlderEntryKeepsItsGotchasButNotItsChecks(t *testing.T) {
	h := read("# Till\n\n## Session 1\n\n### Gotchas\n\n- Totals are in cents\n\n### How to verify\n\n- Run `make old`\n\n## Session 2\n\n#" + oneStep)
	if len(h.Cautions) != 1 || len(h.HowToVerify) > 0 {
		t.Errorf("got %q and %q", texts(h.Cautions), texts(h.HowToVerify))
	}
}
