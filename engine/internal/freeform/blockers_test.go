package freeform

import (
	"testing"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

const oneStep = "## Next steps\n\n1. Wire the refund hook\n\n"

func TestAnEntryBlocksUnlessItSaysOtherwise(t *testing.T) {
	for blocks, entries := range map[bool][]string{
		true: {
			"The card reader is on order", "Nothing prints without the driver", "There is no sandbox account", "No external IP for the till",
			"Currently nothing compiles", "The token no longer works", "Was unable to reach the bank", "The driver has not yet been fixed",
			"Refunds fail until the driver is fixed", "No fix for issue 12", "Keine Zugangsdaten", "Pas de clé pour la banque", "没有权限", "No hay acceso al banco",
			"No blockers except the missing reader.", "None, apart from the bank's approval", "None other than the reader", "None for the till. The launch is blocked on the bank.",
			"The quota was resolved, but the sandbox is still down.", "Fixed IP for the till is still missing.",
		},
		false: {
			"None.", "None that I know of", "Nothing", "Nothing major right now", "Nothing is blocking the work", "No real blockers", "No known issues.",
			"There are no blockers at this time", "Currently none", "Till: none", "N/A", "No reader yet, but that does not block refunds",
			"No quota\n  - Resolved on Monday", "No quota\n  - Status: fixed",
			"No quota yet but not blocking", "~~No reader~~", "No reader → resolved", "Keine bekannt", "Aucun pour l'instant", "无硬阻塞。", "Нет", "なし",
			"None, except a slow printer (not blocking)", "None. Nothing is blocked on the bank.", "None, but we need a reader by May", "(resolved) The sandbox is still down",
			"Resolved: the reader is still missing from the docs", "A slow test is not a blocker, although it still fails", "Fixed the missing driver",
		},
	} {
		for _, entry := range entries {
			if h := read(oneStep + "## Blockers\n\n- " + entry + "\n"); (h.Status == handoff.Blocked) != blocks {
				t.Errorf("%q gives %q", entry, h.Status)
			}
		}
	}
}

func TestOnlyAPlainLabelOfTheWholeWorkBlocks(t *testing.T) {
	for blocks, texts := range map[bool][]string{
		true: {
			"## Remaining blockers\n\n- No reader", "## Release blockers (1)\n\n- No reader", "## Blocked / waiting on\n\n- A reader", "**Blocker:** no reader",
			"## Fixed\n\n- Receipts\n\n### Blockers\n\n- No reader",
		},
		false: {
			"## Risks / blockers\n\n- No reader", "## Known issues\n\n- No reader", "## Blockers and workarounds\n\n- No reader",
			"## Ad blockers\n\n- They hide the banner", "## Issues resolved\n\n### Double receipts\n\nBlocker: the printer retried",
			"## Double receipts (fixed)\n\nBlocker: the printer retried", "## Blockers\n\n### No reader — resolved\n\nIt came late.",
			"## Backlog\n\n- Gift cards\n  - Blocked by: refunds", "## Roadmap\n\n### Gift cards\n\nBlocked by: refunds",
		},
	} {
		for _, text := range texts {
			if h := read(oneStep + text + "\n"); (h.Status == handoff.Blocked) != blocks {
				t.Errorf("%q gives %q", text, h.Status)
			}
		}
	}
}

func TestDataSaysWhatBlocks(t *testing.T) {
	for members, want := range map[string]string{
		`"userActions": [{"action": "Sign", "blocking": false}, {"action": "Pay the bank", "blocking": true}]`: "Pay the bank",
		`"manual_steps": [{"action": "Pay the bank", "blocking": true, "done": true}]`:                         "",
		`"remaining_tasks": [{"name": "Print receipts", "blocking": true}]`:                                    "",
		`"blocked": true, "reason": "The bank has not answered"`:                                               "The bank has not answered",
		`"blocked": true`: "blocked: true",
		`"blocked": false, "reason": "The bank has answered"`:           "",
		`"blockers": [{"description": "No reader", "blocking": false}]`: "",
	} {
		h := Map(tree.Parse("handoff.json", []byte(`{"next": "Wire the refund hook", `+members+"}")), nil)
		if got := h.FirmBlocker().Text; got != want {
			t.Errorf("%s gives %q", members, got)
		}
	}
}

func TestBanners(t *testing.T) {
	const fields = "# Refunds\n\nOwner: Ops\n\nBranch: refunds\n\nDate: 2026-03-01\n\nGoal: Take refunds\n\n"
	for line, want := range map[string]handoff.Status{
		"> Do not follow these steps. This file is now stale.":        handoff.Superseded,
		"**Warning:** this handoff is no longer accurate.":            handoff.Superseded,
		"> Diese Notizen sind veraltet.":                              handoff.Superseded,
		"This project has been called off.":                           handoff.Cancelled,
		"> On hold until the bank replies.":                           handoff.Blocked,
		"Status: postponed to March":                                  handoff.Blocked,
		"**Status:** Waiting on the bank":                             handoff.Blocked,
		"We are blocked on the bank's key. It is due in May.":         handoff.Blocked,
		"> **DEPRECATED** - we went with vouchers.":                   handoff.Superseded,
		"## Status\n\n✅ Done\n- Receipts\n\n🚧 In progress\n- Refunds": "",
		"> ⚠️ **OUT OF DATE**":                                        handoff.Superseded,
		"> The receipt docs are out of date.":                         "",
		"> This file is not out of date.":                             "",
		"> Stale carts are purged at night.":                          "",
	} {
		if h := read(fields + line + "\n\n" + oneStep); h.Status != want {
			t.Errorf("%q gives %q", line, h.Status)
		}
	}
}

func TestAProvisoIsShownAndHoldsNothing(t *testing.T) {
	const entry = "None, but we need a reader by May"
	h := read(oneStep + "## Blockers\n\n" + entry + "\n")
	if h.MainBlocker().Text != entry || h.FirmBlocker().Stated() {
		t.Errorf("the blockers are %+v", h.Blockers)
	}
}

func TestAStepThatIsMarkedAsBlockedHoldsTheWork(t *testing.T) {
	for blocks, lists := range map[bool][]string{
		true: {
			"1. Wire the hook (BLOCKED: waiting on legal)\n2. Print it", "1. [BLOCKED] Wire the hook", "- Wire the hook — blocked on legal", "1. Wire the hook (on hold)",
			"1. Wire the hook\n   - Blocked by: legal\n2. Print it", "1. Wire the hook\n   - **Status:** blocked",
			"| Step | Status |\n|---|---|\n| Wire the hook | Blocked |\n| Print it | Open |",
			"| Step | Status |\n|---|---|\n| Print it | Done |\n| Wire the hook | Blocked |", "- [ ] Wire the hook (waiting on the bank for a key)",
		},
		false: {
			"1. Wire the hook\n2. Print it (blocked by step 1)", "1. [x] Wire the hook\n2. [ ] Print it (blocked by step 1)", "1. Blocked users page", "1. Stalled in the night (run them again)",
			"1. Wire the hook\n   - Blocked by: none", "1. Add the states (blocked, open or done)", "1. Add the state (`blocked`)", "1. Wire the hook (blocked on legal — resolved)",
		},
	} {
		for _, list := range lists {
			if h := read("## Next steps\n\n" + list + "\n"); (h.Status == handoff.Blocked) != blocks {
				t.Errorf("%q gives %q", list, h.Status)
			}
		}
	}
}

func TestAListThatIsTakenBackIsNotSure(t *testing.T) {
	const list = "1. Wire the hook\n2. Print it\n"
	for _, text := range []string{
		"Do NOT do any of these until Finance approves:\n\n" + list,
		list + "\nIgnore the steps above: the project was dropped.\n",
		"1. Wire the hook (cancelled, do not do this)\n2. Print it\n",
		"1. [SKIPPED] Wire the hook\n2. Print it\n",
		"1. Wire the hook — won't do, the bank has none\n2. Print it\n",
	} {
		if h := read("## Next steps\n\n" + text); !h.Unsure || len(h.Passages) == 0 {
			t.Errorf("%q is sure of %q", text, texts(h.NextSteps))
		}
	}
}
