package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestDroppedWork(t *testing.T) {
	criteria := func(lines string) string { return sample.Title + "## Done criteria\n\n" + lines + "\n" + sample.Next }
	open := after(criteria("- [ ] Unit tests pass\n- [ ] Load tests pass\n- [x] The schema is migrated\n"))
	unmet := sample.Valid + "  - {description: Finance signs the totals off, met: false, evidence: []}\n"
	blocked := swap(sample.Valid, sample.NoBlockers, "blockers:\n  - {description: The vendor key has expired, owner: Security}\n")
	ruletest.Run(t, droppedWork,
		c{Text: "¶" + criteria("- [x] Unit tests pass\n"), Given: open, Says: []string{`"Load tests pass"`}},
		c{Text: criteria("- [ ] Load tests pass\n- [x] Unit tests pass\n"), Given: open},
		c{Text: criteria("- [x] Unit tests pass\n\nThe load test moves to the next release.\n"), Given: open},
		c{File: sample.File, Text: "¶" + sample.Valid, Given: after(unmet)},
		c{File: sample.File, Text: swap(unmet, "met: false", "met: true"), Given: after(unmet)},
		c{File: sample.File, Text: swap(sample.Valid, "blockers:", "¶blockers:"), Given: after(blocked), Says: []string{"vendor key"}},
		c{File: sample.File, Text: swap(sample.Valid, "Replay Monday's export", "Try the renewed vendor key"), Given: after(blocked)},
		c{Text: "¶" + assignment, Given: after(failing + body + openBlocker)},
		c{Text: assignment, Given: after(failing + body + request)},
	)
}
