package record

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestMissingSection(t *testing.T) {
	ruletest.Run(t, missingSection,
		ruletest.Case{File: file, Text: "¶¶" + active + title + goal + evidence, Says: []string{`"## Current state"`, `"## Next action"`}},
		ruletest.Case{File: file, Text: "¶" + active + title + goal + state + evidence + "```\n## Next action\n```\n"},
		ruletest.Case{File: file, Text: active + "---\n\n¶# Invoice exports\n\n" + goal + state + evidence + next, Says: []string{"title"}},
		ruletest.Case{File: file, Text: active + title + "## Context & Goal\n\nMove the exports.\n\n## Decisions\n\n" + state + evidence + next},
	)
}
