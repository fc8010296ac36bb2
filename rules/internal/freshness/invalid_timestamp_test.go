package freshness

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestInvalidTimestamp(t *testing.T) {
	ruletest.Run(t, invalidTimestamp,
		ruletest.Case{File: sample.File, Text: sample.Valid + "updated_at: «2026-02-29T00:00:00Z»\n"},
		ruletest.Case{File: "packet.yaml", Text: "resume_token: abcdefgh\nupdated_at: 2026-03-10T08:30+0100\n"},
		ruletest.Case{File: "packet.yaml", Text: "resume_token: abcdefgh\nupdated_at: «2026-03-10T08:30:00»\n"},
		ruletest.Case{Text: "---\ntype: handoff\ncreated: 2026-03-10 08:30\nupdated: «2026-03-10»\n---\n", Says: []string{"2026-03-10 08:30"}},
	)
}
