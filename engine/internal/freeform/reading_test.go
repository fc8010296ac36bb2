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

func TestTheFirstStep(t *testing.T) {
	const want = "Wire the refund hook"
	for name, text := range map[string]string{
		"a heading":              "## Next steps\n\n### A. Wire the refund hook\n\nIt is in the till.\n\n### B. Tell sales\n",
		"a row":                  "## Remaining work\n\n| # | Task |\n|---|---|\n| 1 | ~~Print receipts~~ |\n| 2 | Wire the refund hook |\n",
		"under a group":          "## Next steps\n\n### High priority\n\n- Wire the refund hook\n\n### Later\n\n- Tell sales\n",
		"after a routine":        "## Next steps\n\n1. Read this file in full.\n2. `git pull`\n3. Wire the refund hook\n",
		"after a state":          "## Next\n\n- Branch: refunds\n- The till is merged\n- Wire the refund hook\n",
		"after a done item":      "## Next steps\n\n1. ✅ Print receipts\n2. Count the float — done\n3. Wire the refund hook\n",
		"after a path":           "## TODO\n\n- `docs/refunds.md`\n- Wire the refund hook\n",
		"after a lead-in":        "## Next steps\n\nWork through the following:\n\n- Wire the refund hook\n",
		"the urgent list":        "## Future work\n\n- Add gift cards\n\n## Immediate next steps\n\n- Wire the refund hook\n",
		"not the notes":          "## Notes for the next session\n\n- The till is slow\n\n## Remaining work\n\n- Wire the refund hook\n",
		"not the start-up":       "## How to resume\n\n1. Start the dev server\n\n## Open items\n\n- Wire the refund hook\n",
		"not what is done":       "## Completed action items\n\n- Print receipts\n\n## Pending\n\n- Wire the refund hook\n",
		"not a stray label":      "## Changes\n\n- TODO list: tidied\n\n## What's left\n\n- Wire the refund hook\n",
		"not the title's name":   "## Next session: Tag and ship\n\n1. Wire the refund hook\n",
		"the arrow":              "## Plan\n\n### 1. Print receipts\n\nText.\n\n### 2. Wire the refund hook ← next\n\nText.\n\n## Remaining ideas\n\n- Gift cards\n",
		"an open box":            "## Till\n\n- [x] Print receipts\n- [ ] Wire the refund hook\n",
		"a sentence":             "Receipts print now. Next step is this: Wire the refund hook.\n",
		"under a priority":       "## Next steps\n\n### P0: without these nothing moves\n\n1. Wire the refund hook\n",
		"under a time":           "## Next steps\n\n1. **Immediate** (today)\n   - Wire the refund hook\n",
		"after a field":          "## Next\n\n- Effort: two days\n- Wire the refund hook\n",
		"after the reading":      "## Next\n\n1. Read `docs/till.md`\n2. `/clear` for fresh context\n3. Wire the refund hook\n",
		"a phase in a line":      "Phase 1: Print receipts (done)\n\nPhase 2: Wire the refund hook\n\nPhase 3: Tell sales\n",
		"after a late tick":      "## Next\n\n1. **Print receipts** ✅ Complete\n2. Wire the refund hook\n",
		"before a list of facts": "## Next step\n\nWire the refund hook. The following hold already:\n\n1. receipts print\n",
		"in a wave":              "## Next steps\n\n### Wave 1: the till\n\n1. Wire the refund hook\n",
		"in a flat log": "## Round 2/3\n## Date: 2026-03-02\n\n### Left to do\n\n- Wire the refund hook\n\n" +
			"## Round 1/3\n## Date: 2026-03-01\n\n### Next steps\n\n- Print receipts\n",
		"above its fields":         "## Next steps\n\n### Refunds: Wire the refund hook\n\n- Files: till.go\n- Today: nothing is paid back\n",
		"next, then future":        "## Next steps / future work\n\n- Wire the refund hook\n\n## Action required\n\n- Tell sales\n",
		"the chosen option":        "## Next steps\n\n- Option A: add gift cards\n- Option B: Wire the refund hook (recommended)\n",
		"the only P0":              "## Next steps\n\n| Task | Rank |\n|---|---|\n| Add gift cards | P2 |\n| Wire the refund hook | P0 |\n",
		"not a chosen word":        "## Next steps\n\n- Wire the refund hook\n- Apply the recommended settings\n",
		"not two chosen":           "## Next steps\n\n- Wire the refund hook\n- Tell sales (P0)\n- Count the float (P0)\n",
		"after a routine sentence": "## Next\n\nStart a new session. Wire the refund hook.\n\n## Remaining work\n\n- Add gift cards\n",
		"after its goal":           "## Next steps\n\n- Goal: make refunds work\n- Wire the refund hook\n",
		"not a track's name":       "## Next\n\n- Track A is complete\n- Wire the refund hook\n",
		"not a prohibition":        "Please don't restart the till. You should Wire the refund hook.\n",
		"not a name in code":       "## Changes\n\n- `next_page()`: returns the rest\n\n## Plan\n\n- Wire the refund hook\n",
		"in a log without years":   "## Dec 30\n\nNext: print receipts\n\n## 2 January\n\nNext: Wire the refund hook\n",
		"the same, newest first":   "## 8月14日\n\nNext: Wire the refund hook\n\n## 8月9日\n\nNext: print receipts\n",
		"in a long prompt": "```\nYou run the till.\n\n## Rules\n\nBe kind.\n\n## Plan\n\n### Block A: Wire the refund hook\n\nSoon.\n\n" +
			"### Block B: sales\n\nTell them.\n\n## Tools\n\nA till.\n\n## Links\n\nNone.\n```\n",
		"under a rank":              "## Today\n\n### P0: Wire the refund hook\n\nSoon.\n\n### P1: sales\n\nTell them.\n",
		"not a month":               "## Set 1\n\nNext: Wire the refund hook\n\n## Set 2\n\nNext: tell sales\n",
		"after a session's command": "## Next steps\n\n1. Resume with `/work:resume`\n2. Wire the refund hook\n",
		"under a kind of work":      "## When resuming\n\n### Open items to settle this week\n\n1. Wire the refund hook\n",
		"under a rank, by letter":   "## Next steps\n\n### P0 — without these nothing moves\n\n**A. Wire the refund hook**\n\n**B. Tell sales**\n",
		"not an advised step":       "## Next steps\n\n- Wire the refund hook\n- Drop the old table (recommended)\n",
		"not a denied option":       "## Next steps\n\n- Option A: Wire the refund hook\n- Option B: wait (**not** recommended)\n",
		"in numbered order":         "## Next steps\n\n1. Wire the refund hook\n2. Tell sales (P0)\n",
		"an order in a field":       "## Next steps\n\n- Priority: Wire the refund hook\n- Tell sales\n",
		"work on a command":         "## Next steps\n\n1. Fix `/resume`, so: Wire the refund hook\n2. Tell sales\n",
		"after a checked routine":   "## Next steps\n\n1. Run `git status`. Check that it is clean.\n2. Wire the refund hook\n",
		"a reminder":                "Please don't forget to Wire the refund hook.\n",
		"a label in code":           "- `TODO`: Wire the refund hook\n",
		"in a dated plan":           "## Aug 12 release\n\n- [ ] Wire the refund hook\n\n## Sep 20 release\n\n- [ ] Tell sales\n",
		"months apart":              "## Jan 10\n\nNext: print receipts\n\n## Sep 20\n\nNext: Wire the refund hook\n",
		"beside a document":         "Please Wire the refund hook, and add this.\n\n```md\n## Use\n## Build\n## Tests\n## Licence\n```\n",
		"not history":               "## Previous sessions\n\n### Next steps\n\n- Print receipts\n\n## Remaining\n\n- Wire the refund hook\n",
	} {
		steps := texts(read("# Handoff\n\n" + text).NextSteps)
		if len(steps) == 0 || !strings.Contains(steps[0], want) {
			t.Errorf("%s: the steps are %q", name, steps)
		}
	}
}

func TestAnAccountOfWorkIsNotFinishedIfItLooksAhead(t *testing.T) {
	account := "\n\n## Done\n\n" + strings.Repeat("- Fixed a receipt\n", 9)
	for text, finished := range map[string]bool{
		"# Till" + account:       true,
		"# Next steps" + account: false,
		"# Till\n\nStatus: v2 complete, starting v3" + account: false,
	} {
		if got := read(text).Finished.Stated(); got != finished {
			t.Errorf("finished is %t in %q", got, text)
		}
	}
}

func TestAWeakGuessInALongFileIsNoStep(t *testing.T) {
	const guess = "## Known problems\n\n- Slow receipts\n\n"
	if h := read(guess); len(h.NextSteps) != 1 {
		t.Errorf("a short file has the steps %q", texts(h.NextSteps))
	}
	h := read(guess + "## Design\n\n" + strings.Repeat("The till keeps a ledger. ", 200))
	if len(h.NextSteps) > 0 || h.DoubtfulStep.Text != "Slow receipts" {
		t.Errorf("a long file has the steps %q, and the doubt %q", texts(h.NextSteps), h.DoubtfulStep.Text)
	}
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
		"# Handoff: refunds at the till\n":                                      "refunds at the till",
		"# Handoff: refunds at the till\n\nGoal: Pay back card sales\n":         "Pay back card sales",
		"# Handoff\n\n**Session:** Refund hook and receipts\n":                  "Refund hook and receipts",
		"# Handoff\n\n## What we were doing\n\nPaying back card sales.\n":       "Paying back card sales.",
		"# Handoff\n\nWe are trying to pay back card sales. It is half done.\n": "We are trying to pay back card sales.",

		"# Tillware — Session Handoff (March 2, 2026)\n":                   "",
		"---\ntask: in_progress\n---\n# Handoff\n":                         "",
		"## Purpose\n\nSell tickets.\n\n## Goal\n\nPay back card sales.\n": "Pay back card sales.",
		"---\ntask: 3\n---\n# Handoff\n":                                   "",
		"# Handoff\n\nSession: 7f3a-11\n":                                  "",
		"# Handoff\n\n## Purpose\n\nThis file is for the next session.\n":  "",
		"# Handoff\n\n## Context\n\nThe till is in good shape.\n":          "",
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

func TestAChoiceHasItsRunnerUp(t *testing.T) {
	h := read("## Future work\n\n- Add gift cards\n\n## Next steps\n\n- Wire the refund hook\n")
	candidates := h.Choices[0].Candidates
	if len(candidates) != 2 || candidates[1].Text != "Add gift cards" || candidates[0].Score() <= candidates[1].Score() {
		t.Errorf("got %+v", candidates)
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

func TestALongPromptMayHoldAStep(t *testing.T) {
	h := read("# Monday\n\n## Paste\n\n```\n" + strings.Repeat("The till keeps a ledger.\n", 200) + "```\n")
	if !h.DoubtfulStep.Stated() {
		t.Error("there is no doubt")
	}
}
