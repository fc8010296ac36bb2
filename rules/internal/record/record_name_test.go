package record

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestRecordName(t *testing.T) {
	ruletest.Run(t, recordName,
		ruletest.Case{File: file, Text: active + body},
		ruletest.Case{File: "archive/handoff-2026-03-09-請求書-2.md", Text: active + body},
		ruletest.Case{File: "HANDOFF.md", Text: "¶" + active + body, Says: []string{"handoff-2026-03-09-topic-slug.md"}},
		ruletest.Case{File: "handoff-2026-02-30-exports.md", Text: "¶" + active + body},
		ruletest.Case{File: "handoff-2026-03-09-Invoice Exports.md", Text: "¶" + active + body},
		ruletest.Case{File: "handoff-2026-03-09.md", Text: "¶" + active + body},
	)
}
