package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestThinBody(t *testing.T) {
	head := front("producer: user", "next_agent: planner")
	ruletest.Run(t, thinBody,
		c{Text: "¶" + head},
		c{Text: "¶" + head + "# A long title that says much\n\nDone.\n\n<!-- write the body here -->\n"},
		c{Text: head + "计划下一个故事\n"},
		c{Text: swap(marked(assignment, "## Work Packet"), packetContext, ""), Says: []string{"no Context"}},
		c{Text: assigning + body},
	)
}
