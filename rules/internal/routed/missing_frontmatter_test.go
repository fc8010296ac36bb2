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

func TestMangledFrontmatter(t *testing.T) {
	keys := assigning[len("---\n"):]
	cases := []c{
		{Text: "---\n¶" + strings.ReplaceAll(keys, ": ", ":") + body + packet, Says: []string{`"producer: value"`}},
		{Text: "---\nreason: Go on\n¶next_agent:auditor\n" + body + request, Says: []string{`"next_agent: value"`}},
		{Text: "---\n¶next_agent = auditor\n" + body + request},
		{Text: "¶" + keys + body + packet, Says: []string{"never opened"}},
		{Text: "¶```yaml\n" + assigning + "---\n```\n\n" + packet, Says: []string{"code block"}},
		{Text: "# Handoff\n\nHere it is.\n\nAs asked.\n\n¶" + assignment},
		// These hold no route, or only show one.
		{Text: "# Notes\n\n```yaml\n" + assigning + "---\n```\n"},
		{Text: "----\n\n# Film\n\nproducer: the studio\n"},
		{Text: "producer: the studio\n\n" + request},
		{Text: " ---\nkafka:\n  producer: billing\n---\n"},
	}
	for _, opener := range []string{" ---\n", "\t---\n", "----\n", "--\n", "—\n", "+++\n", "--- yaml\n", "\u200B---\n", "---"} {
		cases = append(cases, c{Text: "¶" + opener + keys + body + packet, Says: []string{"exactly ---"}})
	}
	ruletest.Run(t, missingFrontmatter, cases...)
}
