package consistency

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestIncompleteCriterion(t *testing.T) {
	ruletest.Run(t, incompleteCriterion,
		ruletest.Case{File: sample.File, Text: sample.Head + sample.Complete + sample.Lists + "  - {description: Totals match, met: «false», evidence: []}\n"},
		ruletest.Case{Text: "Status: done\n\n## Acceptance criteria\n\n- [x] Tests pass\n«- [ ] Totals match»\n"},
		ruletest.Case{Text: "Status: done\n\n## Done when\n\n¶-\u00A0[\u00A0]\u00A0Totals match\n"},
		ruletest.Case{Text: "Status: done\n\n## Follow-ups\n\n- [ ] Tidy the logs\n"},
		ruletest.Case{Text: "Status: done\n\n## Done when\n\n- [ ] It is fast (optional)\n- [ ] ~~It is small~~\n¶- [ ] Optional fields are kept\n"},
		ruletest.Case{Text: "Status: phase 1 done\n\n## Acceptance criteria\n\n- [ ] Totals match\n"},
		ruletest.Case{File: "notes.yaml", Text: "status: complete\ncriteria:\n  - ¶{name: Totals match, met: false}\n"},
	)
}
