package currency_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/handoff"
)

// wordings are of a condition that holds once src/vat.go and src/_rates.go have their text, and src/old.go has gone.
var wordings = []string{
	"Add VAT [done when `src/vat.go` exists]",
	"Add VAT. Done when `src/vat.go` exists. Ask Finance afterwards.",
	"Add VAT — done when src/vat.go exists",
	"Add VAT (Done when: \"./src/vat.go\" exists.)",
	"Add VAT. **Done when:** `src/vat.go` exists",
	"Add VAT. __Done when__: `src/vat.go` exists",
	"Add VAT. **Done when `src/vat.go` exists**",
	"Add VAT _(done when `src/vat.go` exists)_",
	"Add VAT. Done when **`src/vat.go`** exists",
	"Add VAT. Done when `src/vat.go` **contains** **`Rate`**.",
	"Add VAT. Done when - the file `src\\vat.go` exists",
	"Add VAT. Done when [`src/vat.go`](src/vat.go) exists",
	"Add VAT (done when: src/vat.go contains Rate)",
	"Add VAT (done when: src/vat.go contains Rate())",
	"Add VAT. Done when src/vat.go contains _base.",
	"Add VAT (done when: `src/vat.go` contains the text `func Rate() (int)`)",
	"Add VAT (done when: `src/vat.go` contains `Rate` and `_base`)",
	"Add VAT (done when: `src/vat.go` and src/_rates.go exist)",
	"Add VAT (done when: `src/vat.go` contains `Rate` and `src/old.go` is gone)",
	"Add VAT (done when: `src/cart.go` exists; src/old.go no longer exists)",
	"Add VAT (done when:\n   `src/vat.go`\n   exists)",
	"Add VAT\n   Done when: `src/vat.go` exists",
	"Add VAT\n\n   Done when: `src/vat.go` exists\n",
	"Add VAT\n   - Use whole cents.\n   - **Done when:** `src/vat.go` exists",
	"Add VAT\n\t- Done when: `src/vat.go` exists",
	"Add VAT\n   - Done when:\n     - `src/cart.go` exists\n     - `src/vat.go` exists",
	"Add VAT\n   - Totals (done when: `src/cart.go` exists)\n   - Rates (done when: `src/vat.go` exists)",
	"Add VAT\n   - [x] Totals\n   - [ ] Rates (done when: `src/vat.go` exists)",
	"Add VAT\n   - done when: `src/cart.go` exists\n   - and `src/vat.go` exists",
}

func (s *shop) addVAT() (id string) {
	s.t.Helper()
	s.git("rm", "-q", "src/old.go")
	return s.commit("wip", "src/vat.go", "var _base = 1\r\nfunc Rate() (int)\r\n", "src/_rates.go", "rates\n")
}

func TestAConditionAsPeopleTypeIt(t *testing.T) {
	for name, lineEnd := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.commit("Leave notes", file, strings.ReplaceAll(notes(wordings...), "\n", lineEnd), "src/old.go", "old\n")
			before := s.judge(file)
			id := s.addVAT()
			after := s.expect(file, overtaken, "every step")
			for i, wording := range wordings {
				if was, is := before.Steps[i], after.Steps[i]; was.State != open || !was.Proved || is.State != done || is.MetEarly {
					t.Errorf("%q was %+v, and is %+v", wording, was, is)
				} else if after.DoneIn[i].ID != id {
					t.Errorf("%q was done in %v", wording, after.DoneIn[i])
				}
			}
			if len(after.ToCheck) != 1 {
				t.Errorf("the commits to check are %v", after.ToCheck)
			}
		})
	}
}

func TestAConditionInEachDialect(t *testing.T) {
	const step, test = "Add VAT (done when: `src/vat.go` exists)", "`src/vat.go` exists"
	const record = "---\nstatus: active\ntopic: vat\n---\n# VAT\n\n## Objective\n\nCharge VAT.\n\n## Next action\n\n"
	files := map[string]string{
		"a/handoff.json":     `{"schema_version": "1.0", "objective": "Charge VAT", "next_action": "` + step + `"}`,
		"b/handoff.yaml":     "objective: Charge VAT\nnext_action: >\n  Add VAT.\n  Done when: " + test + "\n",
		"c/handoff.yaml":     "goal: Charge VAT\nnext_steps:\n  - {task: Add VAT, done_when: src/vat.go exists}\n",
		"d/handoff.yaml":     "goal: Charge VAT\nnext_steps:\n  - task: Add VAT\n    done_when:\n      - src/vat.go exists\n",
		"e/handoff.yaml":     "goal: Charge VAT\nnext_step: Add VAT\ndone_when: src/vat.go exists\n",
		"f/handoff.yaml":     "goal: Charge VAT\nnext_steps:\n  - " + step + "\n",
		"g/HANDOFF.md":       record + "Add VAT.\n\nDone when " + test + ".\n",
		"h/HANDOFF.md":       "# Handoff\n\nNext step: " + step + "\n",
		"i/HANDOFF.md":       "# Handoff\n\nNext step: Add VAT\nDone when: " + test + "\n",
		"j/HANDOFF.md":       "# Handoff\n\n## Next steps\n\n| Step | Done when |\n|---|---|\n| Add VAT to the totals | " + test + " |\n",
		"k/HANDOFF.md":       "# Handoff\n\n## Next steps\n\n### 1. Add VAT to the totals\n\nDone when: " + test + "\n",
		"l/handoff-vat.md":   "---\ncurrent_phase: build\nobjective: Charge VAT\nnext_action: \"" + step + "\"\n---\n",
		"m/HANDOFF.md":       "# Handoff\n\n## Next steps\n\n- [ ] Add VAT\n  - [ ] done when " + test + "\n",
		"n/handoff-notes.md": "\uFEFF" + notes(step),
	}
	s := newShop(t)
	for name, text := range files {
		s.write(name, text)
	}
	s.commit("Leave notes", "src/old.go", "old\n")
	s.addVAT()
	for name := range files {
		if got := s.judge(name).Steps; len(got) != 1 || got[0].State != done {
			t.Errorf("the steps of %s are %+v", name, got)
		}
	}
}

func TestWordsThatProveNothing(t *testing.T) {
	steps := []string{
		"Add VAT. It is not done if `src/cart.go` exists.",
		"Add VAT, which can only be done once `src/cart.go` exists.",
		"Add VAT (done when: `src/cart.go` exists and the page loads)",
		"Add VAT (done when: `src/vat.go` exists or Finance says no)",
		"Add VAT (done when: src/cart.go contains package names for VAT)",
		"Add VAT (done when: `Rate()` exists)",
		"Add VAT (done when: `npm test` has `0 failures`)",
		"Add VAT (done when: everybody is there to see it)",
		"Explain `` done when: `src/cart.go` exists `` to the team",
		"Add VAT\n    ```\n    done when: src/cart.go exists\n    ```",
		"Add VAT\n   - Done when:\n     - `src/cart.go` exists\n     - Finance agrees",
		"Add VAT\n   - [ ] Totals (done when: `src/cart.go` exists)\n   - [ ] Rates",
		"Add VAT\n   - Rates\n   - Totals\n     - done when: `src/cart.go` exists",
		"Add VAT\n   - done when: `src/cart.go` exists\n   - and the page loads",
		"Add VAT. Done when `src/cart.go` exists. Also the page must load.",
		"Add VAT (done when: `src/cart.go` exists) and deploy it",
	}
	s := newShop(t)
	s.commit("Leave notes", file, notes(steps...))
	got := s.expectSteps(file, slices.Repeat([]handoff.StepState{open}, len(steps))...).Steps
	for i, step := range steps {
		if got[i] != (handoff.Progress{State: open}) {
			t.Errorf("%q is %+v", step, got[i])
		}
	}
}

func TestAConditionReadsOnlyTheProjectsFiles(t *testing.T) {
	s, outside := newShop(t), &shop{t: t, root: t.TempDir()}
	outside.write("pin", "4711\n")
	s.write(".gitignore", "*.local\nprivate/\nbuild/\n", "keys.local", "4711\n", "private/pin", "4711\n", "logo.png", "\x004711")
	s.link("to-ignored", "keys.local")
	s.link("to-missing", "none.local")
	s.link("to-private", "private")
	s.link("to-outside", outside.root)
	s.link("to-nowhere", outside.root+"/none")
	s.link("to-git", ".git")
	s.link("loop", "loop")
	s.link("to-source", "src")
	steps := []string{"Check it (done when: `logo.png` contains `4711`)", "Check it (done when: `src` contains `4711`)"}
	for _, path := range []string{
		"keys.local", "none.local", "private/pin", "build/", "to-ignored", "to-missing", "to-private/pin", "to-private/none", "to-outside/pin",
		"to-outside/none", "to-nowhere", "to-git/HEAD", "loop", ".git/HEAD", "../pin", outside.root + "/pin", "~/pin", "$HOME/pin", `C:\pin`,
		"https://example.com/pin", "src/*.go", "src/<name>.go",
	} {
		steps = append(steps, "Check it (done when: `"+path+"` exists)")
	}
	s.commit("Leave notes", file, notes(append(steps, "Check it (done when: `to-source/cart.go` contains `shop`)")...))
	got := s.judge(file).Steps
	for i, step := range steps {
		if got[i].Proved || got[i].Unreadable == "" {
			t.Errorf("%q is %+v", step, got[i])
		}
	}
	if last := got[len(steps)]; last.State != done {
		t.Errorf("behind a link inside the project it is %+v", last)
	}
}

func TestAConditionCannotAskForASecret(t *testing.T) {
	token := "gh" + "p_" + "Vb37QmXc81LpTz40RkWd92NsHy65JfEa0GuI"
	s := newShop(t)
	s.commit("Leave notes", file, notes("Check it (done when: `ci.yml` contains `"+token[:12]+"`)"), "ci.yml", "token: "+token+"\n")
	s.expectSteps(file, open)
}

func TestAnUnreadableConditionLeavesTheGuess(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", file, notes(vouchers+" Done when `../a` exists.", receipts+" Done when `src/print.go` exists."))
	s.work(vouchers)
	s.work(receipts)
	s.expectSteps(file, looksDone, open)
}

func TestAPathFromTheHandoffsFolder(t *testing.T) {
	const name = "till/HANDOFF.md"
	s := newShop(t)
	steps := notes("Drop it (done when: `old.go` is gone)", "Add VAT (done when: `../src/vat.go` exists)")
	s.commit("Leave notes", name, steps, "till/old.go", "old\n")
	s.expectSteps(name, open, open)
	s.git("rm", "-q", "till/old.go")
	s.commit("wip", "src/vat.go", "vat\n")
	if got := s.expectSteps(name, done, done).Steps; got[0].MetEarly || got[1].MetEarly {
		t.Errorf("the steps are %+v", got)
	}
}

func TestAConditionThatHeldFromTheStart(t *testing.T) {
	s := newShop(t)
	text := notes("Add VAT (done when: `src/vat.go` exists)", "Open up (done when: `src/cart.go` contains `shop`)", receipts)
	expect := func(when string, first bool) {
		t.Helper()
		if got := s.expectSteps(file, done, done, open).Steps; got[0].MetEarly != first || !got[1].MetEarly {
			t.Errorf("%s the steps are %+v", when, got)
		}
	}
	s.save(file, text)
	s.write("src/vat.go", "vat\n", "src/cart.go", "package shop // edited\n")
	expect("with later work", false)
	s.save("src/vat.go", "vat\n")
	expect("with work of the same moment", true)
	s.commit("Leave notes")
	expect("with work in its own commit", true)
}

func TestAProvedStepExplainsOnlyItsOwnCommits(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", file, notes("Add VAT (done when: `src/cart.go` contains `Rate`)", receipts))
	s.churn(8, "wip", "src/cart.go")
	id := s.commit("wip", "src/cart.go", "Rate\n")
	s.expect(file, current)
	later := s.commit("wip", "src/cart.go", "Rate, and more\n", "src/printer.go", "more\n")
	s.commit("Reword the terms of sale", "docs/terms.md", "No refunds.\n")
	if got := s.expectSteps(file, done, open); got.DoneIn[0].ID != id || got.ToCheck[0].ID != later {
		t.Errorf("it was done in %v, and %v are to be checked", got.DoneIn, got.ToCheck)
	}
}

func TestAnUnmetConditionNeedsNoHistory(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", file, notes(vouchers+" Done when `src/vouchers.go` exists."))
	s.work(vouchers)
	s.clone("--depth=1").expect(file, current)
}

func TestAConditionTooLongToTestProvesNoStepDone(t *testing.T) {
	s := newShop(t)
	var parts strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&parts, "\n   - Part %d (done when: `src/cart.go` exists)", i)
	}
	s.commit("Leave notes", file, notes("Add VAT"+parts.String(), "Add tips "+strings.Repeat("done when src/cart.go exists and ", 2000)))
	s.expectSteps(file, open, open)
}
