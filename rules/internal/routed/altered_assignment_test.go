package routed

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestAlteredAssignment(t *testing.T) {
	const gateSays = "## Dispatcher Verification\n\n- make test: exit 1\n"
	assigned, good := assigning+stories+body+packet, claiming+scoped+stories+body+evidence+packet
	rejection := rejecting + stories + body + evidence
	ruletest.Run(t, alteredAssignment,
		c{Text: swap(good, "E1", "«E2»"), Given: after(assigned), Says: []string{"put back E1"}},
		c{Text: swap(good, "S1", "«S2»"), Given: after(assigned)},
		c{Text: swap(good, "[S2, S3]", "«[S2]»"), Given: after(assigned), Says: []string{"[S2, S3]"}},
		c{Text: swap(good, " [S2, S3]", "\n  - s2\n  - S3"), Given: after(assigned)},
		c{Text: "¶" + swap(good, packet, ""), Given: after(assigned), Says: []string{"lost"}},
		c{Text: swap(good, packetScope, "¶- **Files in scope:** *\n"), Given: after(assigned)},
		c{Text: good + "¶" + gateSays, Given: after(assigned)},
		c{Text: good + "¶" + swap(gateSays, "1", "0"), Given: after(assigned + gateSays)},
		c{Text: good + gateSays, Given: after(assigned + gateSays)},
		c{Text: good, Given: after(assigned + gateSays)},
		c{Text: good + gateSays, Given: engine.Given{Previous: assigned, Options: []string{"altered_assignment.provenance=dispatcher"}}},

		c{Text: rejection + strings.ReplaceAll(packet, "- **", "* **"), Given: after(good)},
		c{Text: rejection + swap(packet, packetContext, "¶- **Context:** Also rewrite the tax code\n"), Given: after(good)},
		c{Text: "¶" + rejection, Given: after(good)},
		c{Text: swap(rejection, "next_agent: backend", "next_agent: planner"), Given: after(good)},
		c{Text: swap(assigned, "export/\n", "billing/\n"), Given: after(good)},
	)
}

func TestATPMKeepsTheEpic(t *testing.T) {
	turn := func(producer, next, epic string) string {
		return front("producer: "+producer, "next_agent: "+next, "epic_id: "+epic)
	}
	ruletest.Run(t, alteredAssignment,
		c{Text: turn("tpm", "backend", "«E2»"), Given: after(turn("planner", "tpm", "E1"))},
		c{Text: "¶" + front("producer: tpm", "next_agent: planner"), Given: after(turn("auditor", "tpm", "E1"))},
		c{Text: turn("tpm", "backend", "E1"), Given: after(turn("planner", "tpm", "E1"))},
		c{Text: turn("tpm", "backend", "E2"), Given: after(turn("finalizer", "tpm", "E1"))},
		c{Text: turn("planner", "tpm", "E2"), Given: after(turn("tpm", "planner", "E1"))},
	)
}
