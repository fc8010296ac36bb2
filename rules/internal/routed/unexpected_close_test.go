package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestUnexpectedClose(t *testing.T) {
	const last = "remaining_stories: []"
	ruletest.Run(t, unexpectedClose,
		c{Text: rejecting + "close_type: «story»\n" + body},
		c{Text: front("producer: backend", "next_agent: user", "status: escalate_to_user", "close_type: «story»")},
		c{Text: rejecting + "close_type: epic\n" + body},
		c{Text: approving + last + "\nclose_type: «story»\n" + body, Says: []string{"next_agent: finalizer"}},
		c{Text: "¶" + approving + scoped + body, Says: []string{"close_type: story"}},
		c{Text: "¶" + approving + last + "\n" + body},
		c{Text: approving + "remaining_stories:\nclose_type: story\n" + body},
		c{Text: front("producer: auditor", "next_agent: finalizer", "status: verified_pass", "close_type: epic", last)},
		c{Text: front("producer: finalizer", "next_agent: planner", "status: verified_pass", last)},
	)
}
