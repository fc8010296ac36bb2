package cite

import (
	"testing"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
)

func taxCitation(t *testing.T, text string) handoff.Citation {
	t.Helper()
	for _, citation := range Find(tree.Parse("HANDOFF.md", []byte(text)), &handoff.Handoff{}).Citations {
		if citation.Text == "lib/tax.py" {
			return citation
		}
	}
	t.Fatalf("no citation in %s", text)
	return handoff.Citation{}
}

func TestACueBelongsToItsClause(t *testing.T) {
	for text, excused := range map[string]bool{
		"The leak was in `lib/tax.py`.":                                       false,
		"You will need to look at `lib/tax.py`.":                              false,
		"The legacy rates are defined in `lib/tax.py`.":                       false,
		"`lib/tax.py` holds the old rates.":                                   false,
		"I deleted the fixtures; the rates are in `lib/tax.py`.":              false,
		"We removed the flag because `lib/tax.py` covers it.":                 false,
		"The cache was dropped, and the rounding is in `lib/tax.py`.":         false,
		"The rounding is in `lib/tax.py`, but the report is still to be made": false,
		"Die neue Rundung liegt in `lib/tax.py`.":                             false,

		"We ditched `lib/tax.py`.":                                    true,
		"`lib/tax.py` was never created.":                             true,
		"Create `lib/a.py` (rates), `lib/b.py` and `lib/tax.py`.":     true,
		"Create the rates in `lib/a.py`, the sums in `lib/tax.py`.":   true,
		"`lib/tax.py`, `lib/a.py` and `lib/b.py` were deleted.":       true,
		"The rates were in `lib/tax.py` (since deleted).":             true,
		"The rates were in `lib/tax.py`, which I removed last night.": true,
		"See `lib/tax.py`; it does not exist yet.":                    true,
		"The rates will live in `lib/tax.py`.":                        true,
		"The rates are in `lib/rates.py` (was `lib/tax.py`).":         true,
		"- `lib/tax.py` — new module for the rates":                   true,
		"In the billing repo, the rates are in `lib/tax.py`.":         true,
		"For example, the rates are in `lib/tax.py`.":                 true,
		"If it exists, read `lib/tax.py`.":                            true,
		"On the server, the rates are in `lib/tax.py`.":               true,
	} {
		if got := taxCitation(t, text).Optional; got != excused {
			t.Errorf("%s: excused is %v", text, got)
		}
	}
}

func TestWorkIsDoneOnlyIfItsClauseSaysSo(t *testing.T) {
	for text, done := range map[string]bool{
		"The rounding in `lib/tax.py` is done.":                   true,
		"Fixed `lib/a.py`, `lib/b.py` and `lib/tax.py`.":          true,
		"Fixed `lib/tax.py`, but the report is only half done.":   true,
		"The rounding in `lib/tax.py` is half done.":              false,
		"`lib/tax.py` is not yet implemented.":                    false,
		"The report is done; my notes are in `lib/tax.py`.":       false,
		"`lib/tax.py` ist teilweise implementiert.":               false,
		"The rounding in `lib/tax.py` has still to be completed.": false,
	} {
		if got := taxCitation(t, text).Done; got != done {
			t.Errorf("%s: done is %v", text, got)
		}
	}
}
