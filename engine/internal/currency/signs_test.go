package currency_test

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/handoff"
)

func TestACommitsBody(t *testing.T) {
	const done = "- Accept gift vouchers in the basket"
	for _, c := range []struct {
		name, step, message string
		want                handoff.CurrencyState
	}{
		{"an item", vouchers, "Friday's work\n\n- Round down\n" + done, overtaken},
		{"no blank line", vouchers, "Friday's work\n- " + strings.Repeat("Round down. ", 10) + "\n" + done, overtaken},
		{"a very long one", vouchers, "Friday's work\n\n" + done + strings.Repeat("\nRound down", 2000), overtaken},
		{"scattered words", vouchers, "Friday's work\n\n- Wrap a gift\n- Print vouchers\n- Empty the basket", current},
		{"work to come", vouchers, "Friday's work\n\nNext:\n\n" + done, current},
		{"work left out", vouchers, "Friday's work\n\nThis does not accept gift vouchers in the basket.", current},
		{"a ticket", "Mend the rounding of refunds, SHOP-41.", "Use integers\n\nCloses SHOP-41.", overtaken},
		{"another ticket", "Mend the rounding of refunds, SHOP-41.", "Use integers\n\nCloses SHOP-14.", current},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newShop(t)
			s.commit("Leave notes", file, notes(c.step))
			s.work(c.message)
			s.expect(file, c.want)
		})
	}
}

func TestWhatStrengthensAnEcho(t *testing.T) {
	const step = "Build a printer driver for the thermal receipts at the kiosk."
	for _, c := range []struct {
		subject, file string
		want          handoff.CurrencyState
	}{
		{"Tidy the printer driver's noisy logging", "src/cart.go", current},
		{"Tidy the printer driver's noisy logging", "src/printer/driver.go", overtaken},
		{"Printer driver done, with quieter logging", "src/cart.go", overtaken},
		{"Printer driver half done, with quieter logging", "src/cart.go", current},
	} {
		t.Run(c.subject, func(t *testing.T) {
			s := newShop(t)
			s.commit("Leave notes", file, notes(step))
			s.commit(c.subject, c.file, "changed\n")
			s.expect(file, c.want)
		})
	}
}

func TestADoubtfulEchoFadesAmongManyCommits(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", file, notes("Build a printer driver for the thermal receipts at the kiosk."))
	s.churn(13, "Tweak colours", "site.css")
	s.work("Tidy the printer driver's noisy logging")
	s.expect(file, current)
}

func TestThePlanMovesOn(t *testing.T) {
	const name = "plan/phases/04-refunds/HANDOFF.md"
	for subject, want := range map[string]handoff.CurrencyState{
		"docs(04-02): complete the plan": overtaken,
		"Phase 4 is finished":            overtaken,
		"Phase 4 is not finished":        current,
		"fix(04-02): round down":         current,
		"Phase 3 is finished":            current,
	} {
		t.Run(subject, func(t *testing.T) {
			s := newShop(t)
			s.commit("Leave notes", name, notes("Try it on a real till."))
			s.work(subject)
			s.expect(name, want)
		})
	}
}

func TestALaterPhaseAndARewrittenPlan(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", file, notes("Try phase 4 on a real till.")+"\n## State\n\nIt follows `roadmap.md`.\n", "roadmap.md", "4\n")
	s.commit("Reorder", "roadmap.md", "5\n")
	s.work("fix(212): round down")
	s.expect(file, current)
	s.work("feat(05-01): loyalty cards")
	s.expect(file, overtaken, "beyond its phase, 4", `changes "roadmap.md"`)
}

func TestAHigherVersionAndFilesThatWentOrChanged(t *testing.T) {
	const state = "\n## State\n\nThis is v1.4.0. The sums are in `src/sum.go`, as `design.md` and `README.md` say.\n"
	for _, c := range []struct {
		name, subject, document string
		remove                  bool
		want                    handoff.CurrencyState
	}{
		{"all three", "Release 1.5.0", "design.md", true, overtaken},
		{"a patch", "Release 1.4.1", "design.md", true, current},
		{"a dependency", "Take the linter to 9.2.0", "design.md", true, current},
		{"only the README", "Release 1.5.0", "README.md", true, current},
		{"nothing gone", "Release 1.5.0", "design.md", false, current},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newShop(t)
			s.commit("Release 1.4.0", "src/sum.go", "sum\n", "design.md", "Sums\n", "README.md", "Shop\n")
			s.commit("Leave notes", file, notes(vouchers)+state)
			if c.remove {
				s.git("rm", "-q", "src/sum.go")
			}
			s.commit(c.subject, c.document, "Rewritten\n")
			s.expect(file, c.want)
		})
	}
}

func TestWorkBetweenTwoHandoffsOfOneName(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", "handoff-1.md", about("Take card payments", vouchers))
	s.commit("Leave notes", "handoff-2.md", about("Take cash payments", "Count the drawer."))
	s.expect("handoff-1.md", current)
	s.work("Round down")
	s.commit("Leave notes", "handoff-3.md", about("Scan the stock", "Label the shelves."))
	s.expect("handoff-1.md", current)
	s.commit("Leave notes", "handoff-4.md", about("Refund card payments", "Call the bank."))
	s.expect("handoff-1.md", overtaken, "handoff-4.md")
}

func TestWorkSoonOutdatesAHandoffWithoutSteps(t *testing.T) {
	s := newShop(t)
	s.commit("Leave notes", file, "# Handoff\n\n## State\n\nThe till adds up.\n", "handoff-stock.md", about("Count the stock", "Scan the shelves."))
	s.churn(12, "Tweak colours", "site.css")
	s.expect(file, overtaken, "12 commits")
	s.expect("handoff-stock.md", current)
}

func TestCommitsAgeStepsThatARevisionLeftAlone(t *testing.T) {
	const name, state = "plan/HANDOFF.md", "\n## State\n\nIt follows `plan/roadmap.md`.\n"
	s := newShop(t)
	s.commit("Leave notes", name, notes(vouchers)+state, "plan/roadmap.md", "Vouchers\n")
	s.churn(50, "Tweak colours", "site.css")
	s.commit("Add a hint", name, notes(vouchers)+state+"\nStaging restarts every night, so long jobs there need their own retry loop.\n")
	s.expect(name, overtaken, "51 commits")
}

func TestAStepToRunSomethingThatCommits(t *testing.T) {
	s := newShop(t)
	s.commit("Save", file, notes("Run the save script to commit what is here."), "src/cart.go", "changed\n")
	s.expect(file, overtaken, "step 1")
}
