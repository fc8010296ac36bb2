package freshness

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var march11 = engine.Given{AsOf: "2026-03-11T09:00:00Z"}

func TestMissingTimestamp(t *testing.T) {
	ruletest.Run(t, missingTimestamp,
		ruletest.Case{Text: sample.State},
		ruletest.Case{Text: "¶" + sample.State, Given: march11},
		ruletest.Case{Text: "«Date: 01/02/2026»\n", Given: march11, Says: []string{"reads two ways"}},
		ruletest.Case{Text: "¶---\ntype: handoff\ncreated: 2026-03-10 08:30\n---\n", Given: march11, Says: []string{"updated is missing"}},
	)
}
