package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestIncompleteWorkPacket(t *testing.T) {
	ruletest.Run(t, incompleteWorkPacket,
		c{Text: front("producer: user", "next_agent: «frontend»") + request},
		c{Text: front("producer: tpm", "next_agent: «auditor»") + request},
		c{Text: front("producer: planner", "next_agent: «backend»") + "```\n" + packet + "```\n"},
		c{Text: front("producer: planner", "next_agent: tpm") + request},
		c{Text: front("producer: planner", "next_agent: user") + request},
		c{Text: front("producer: backend", "next_agent: frontend") + request},
		c{Text: assigning + body + "## work packet\n\n* files in scope:\n  * export/\n  * `go.mod`\n* FILES OUT OF BOUNDS: None.\n* **Verification Command**:\n  ```\n  make test\n  ```\n"},
		c{Text: assigning + body + "## Work Packet\n\n### Files in scope\n\n- export/\n\n### Files out of bounds\n\nnone\n\n### Verification command\n\nmake test\n"},
		c{Text: swap(assignment, packetScope, "¶- **Files in scope:** none\n")},
		c{Text: swap(assignment, packetBounds, "¶- **Files out of bounds:**\n")},
		c{Text: swap(assignment, packetBounds, "¶- **Files out of scope:** billing/\n"), Says: []string{"Files out of bounds"}},
		c{Text: swap(marked(assignment, "## Work Packet"), "- **Verification command:** `make test`\n", "")},
		c{Text: swap(assignment, packetBounds, "¶- **Files out of bounds:** docs; `./export/**`\n"), Says: []string{`"export" is both`}},
		c{Text: swap(assignment, packetScope+packetBounds, "- **Files in scope:** a.go (new file) and b.go\n- **Files out of bounds:** c.go (new file) and d.go\n")},
	)
}

func TestAHandbackCarriesItsPacket(t *testing.T) {
	ruletest.Run(t, incompleteWorkPacket,
		c{Text: marked(handback, "auditor"), Says: []string{"copy it from the assignment"}},
		c{Text: marked(handback, "auditor") + "## Work Packet\n\nAs before.\n"},
		c{Text: handback + "¶" + swap(packet, packetScope, "")},
		c{Text: handback + packet},
		c{Text: handback, Given: after(assignment)},
		c{Text: failing + body + request},
	)
}
