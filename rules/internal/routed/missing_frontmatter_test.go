package routed

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestMissingFrontmatter(t *testing.T) {
	handbook := engine.Given{Files: []engine.File{{Name: "HANDBOOK.md", Text: "Set next_agent on each turn.\n"}}}
	ruletest.Run(t, missingFrontmatter,
		c{Text: "¶# Handoff\n\n" + request, Given: handbook, Says: []string{"there is no frontmatter"}},
		c{Text: "\n«---»" + assignment[3:], Says: []string{"very first line"}},
		c{Text: "# Handoff\n¶" + assignment},
		c{Text: "¶" + assigning + "\n" + packet, Says: []string{"never closed"}},
		c{Text: "\uFEFF" + strings.ReplaceAll(assignment, "\n", "\r\n")},
	)
}
