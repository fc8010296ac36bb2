package currency_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestACommitClosesAStepsTicket(t *testing.T) {
	// Each row has its own number for N, so that one history holds them all.
	rows := []struct {
		step, message string
		proves        bool
	}{
		{"#N: Round down", "Fixes #N", true},
		{"**SHOP-Nb** Round down", "Use cents\n\nResolves: SHOP-Nb.", true},
		{"Round down [`sh-aNf`]", "Use cents (closes sh-aNf)", true},
		{"Round down (sh-aNf.2)", "Closes `sh-aNf.2`", true},
		{"Round down (sh-xyz)", "Use cents\n\nCloses sh-xyz", true},
		{"Issue #N — round down", "Closes issue #N", true},
		{"[SHOP-N](https://example.com/SHOP-N): round down", "closes shop-N", true},
		{"Round down, unlike #N0 (#N)", "Closes #1,#N and #2", true},
		{"Round down (SHOP-N, TILL-N)", "Closes SHOP-N\nCloses TILL-N", true},
		{"Round down (#N)", "Fixes #N (3 of 3)", true},
		{"Round down (#N)", "Allow partial refunds on the next page, fixes #N", true},
		{"Round down (#N)", "Use cents\n\n" + strings.Repeat("It is exact.\n", 400) + "\nCloses #N", true},

		{"SHOP-N, TILL-N: round down", "Closes SHOP-N", false},
		{"Deploy once SHOP-N lands", "Closes SHOP-N", false},
		{"Deploy (after SHOP-N)", "Closes SHOP-N", false},
		{"Deploy once [#N](https://example.com) lands", "Closes #N", false},
		{"Round down (#N)", "Closes #N0", false},
		{"Round down (SHOP-N)", "Closes SHOP-Nb", false},
		{"Round down (#N)", "Closes other/shop#N", false},
		{"Round down (#N)", "Use cents\n\nRefs #N", false},
		{"Round down (#N)", "Closes #1. #N is harder.", false},
		{"Round down (#N)", "Partially fixes #N", false},
		{"Round down (#N)", "Fixes #N (in part)", false},
		{"Round down (#N)", "Fix #N (part 1 of 3)", false},
		{"Round down (#N)", "Use cents [1/2], fixes #N", false},
		{"Round down (#N)", "Fixes #N only for euros", false},
		{"Round down (#N)", "Fixes #N for euros; dollars still to do", false},
		{"Round down (#N)", "Try to fix #N", false},
		{"Round down (#N)", "Fix #N, still failing", false},
		{"Round down (#N)", "Use cents\n\nWe need this to fix #N later.", false},
		{"Round down (#N)", "This doesn't fix #N", false},
		{"Round down (#N)", "A later commit will close #N", false},
		{"Round down (SHOP-N)", "fix(SHOP-N): a typo", false},
		{"Round down (SHOP-N)", "fix: SHOP-N typo", false},
		{"Dark-mode: add a switch", "Fix dark-mode", false},
		{"Test it (end-to-end)", "Use cents\n\nFixes end-to-end logging", false},
	}
	s := newShop(t)
	number := func(text string, row int) string { return strings.ReplaceAll(text, "N", fmt.Sprint(101+row)) }
	var steps []string
	for i, row := range rows {
		steps = append(steps, number(row.step, i))
	}
	s.commit("Leave notes", file, notes(steps...))
	for i, row := range rows {
		s.churn(1, number(row.message, i), "src/cart.go")
	}
	got := s.judge(file).Steps
	for i, row := range rows {
		if (got[i].State == done) != row.proves {
			t.Errorf("%q after %.60q is %+v", row.step, row.message, got[i])
		}
	}
}

func TestATicketOfTwoStepsProvesNeither(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", file, notes("[x] Plan it (#5)", "[ ] Round down (#4)", "[ ] #4: Print it", "[ ] Ship it (#5)"))
	s.work("Closes #4, #5")
	for _, step := range s.judge(file).Steps {
		if step.State == done {
			t.Error(step.Reason)
		}
	}
}

func TestAnUnmetConditionOutweighsAClosedTicket(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", file, notes("#4: Add VAT (done when: `src/vat.go` exists)"))
	s.work("Closes #4")
	s.expectSteps(file, open)
}

func TestTheHandoffsOwnCommitClosesATicket(t *testing.T) {
	s := newShop(t)
	s.commit("Use cents\n\nCloses #4", file, notes("#4: Round down", receipts), "src/cart.go", "cents\n")
	s.expectSteps(file, done, open)
}

func TestAReopenedTicketProvesNothing(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", file, notes("#4: Round down", receipts))
	s.work("Closes #4")
	s.churn(1, "Go back to floats, which reopens #4", "src/cart.go")
	if got := s.judge(file).Steps[0]; got.State == done {
		t.Error(got.Reason)
	}
	s.churn(1, "Use cents after all\n\nCloses #4", "src/cart.go")
	s.expectSteps(file, done, open)
}

func TestARevertedCloserProvesNothing(t *testing.T) {
	for name, history := range map[string]func(*shop){
		"plainly": func(s *shop) {
			s.work("Use cents\n\nCloses #4")
			s.git("revert", "--no-edit", "HEAD")
		},
		"after a commit of the same subject": func(s *shop) {
			id := s.work("wip\n\nCloses #4")
			s.commit("wip", "terms.md", "No refunds.\n")
			s.git("revert", "--no-edit", id)
		},
		"together with another": func(s *shop) {
			first, second := s.work("Use cents\n\nCloses #4"), s.work("Use more cents")
			s.work("Go back\n\nThis reverts commit " + first + ".\nThis reverts commit " + second + ".")
		},
		"with its merge": func(s *shop) {
			s.merge("cents", func() { s.work("Use cents\n\nCloses #4") })
			s.git("revert", "--no-edit", "-m", "1", "HEAD")
		},
		"and rebased": func(s *shop) {
			s.work("Use cents\n\nCloses #4")
			s.work("Revert \"Use cents\"\n\nThis reverts commit 0123456789abcdef.")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.commit("Leave notes", file, notes("Round down (#4)", receipts))
			history(s)
			s.expectSteps(file, open, open)
			s.git("revert", "--no-edit", "HEAD")
			s.expectSteps(file, done, open)
		})
	}
}
