package routed

import (
	"github.com/handofflint/handofflint/engine"
)

// The parts that the rules' examples are put together from. A frontmatter ends with body.
const (
	body = "---\n\n"

	assigning = "---\nproducer: planner\nnext_agent: backend\nreason: Queue the invoice exports\n"
	claiming  = "---\nproducer: backend\nnext_agent: auditor\nstatus: ready_for_review\nreason: Exports go through the queue\n"
	rejecting = "---\nproducer: auditor\nnext_agent: backend\nstatus: verified_fail\nreason: A retry sends the export twice\n"
	approving = "---\nproducer: auditor\nnext_agent: planner\nstatus: verified_pass\nreason: Each export is sent once\n"
	failing   = "---\nproducer: backend\nnext_agent: planner\nstatus: blocked_implementation_failure\nreason: The tests cannot start here\n"
	asking    = "---\nproducer: user\nnext_agent: planner\n"

	scoped  = "scope_sha: 4f2a9c1\n"
	stories = "epic_id: E1\nstory_id: S1\nremaining_stories: [S2, S3]\n"

	request = "Plan the move of the invoice exports to the queue.\n"

	packetHead    = "## Work Packet\n\n- **Objective:** Send each export through the queue\n"
	packetScope   = "- **Files in scope:** export/\n"
	packetBounds  = "- **Files out of bounds:** export/schema.sql\n"
	packetContext = "- **Context:** A retry must not send an export twice\n"
	packetTail    = "- **Verification command:** `make test`\n- **Expected next route:** auditor\n\n"
	packet        = packetHead + packetScope + packetBounds + packetContext + packetTail

	evidenceHead     = "## Verification Evidence\n\n"
	evidenceCommands = "- **Commands run:** `make test`\n"
	evidenceOutput   = "- **Output summary:** 41 passed\n"
	evidenceCommitIs = "- **Commit SHA verified:** "
	evidenceCommit   = evidenceCommitIs + "4f2a9c1\n"
	evidenceTail     = "- **Files changed or reviewed:** the export worker\n- **Unresolved concerns:** none\n\n"
	evidence         = evidenceHead + evidenceCommands + evidenceOutput + evidenceCommit + evidenceTail

	assignment = assigning + body + packet
	handback   = claiming + scoped + body + evidence
	approval   = approving + "close_type: story\n" + scoped + body + evidence
)

// A repository for the examples. Its author and time are fixed, and so are its commits' ids.
var (
	exampleFiles   = []engine.File{{Name: "export/queue.go", Text: "package export\n"}, {Name: "billing/tax.go", Text: "package billing\n"}}
	exampleHistory = []string{"add export", "commit -m export", "add billing", "commit -m billing"}
)

const exportCommit, billingCommit = "e8646bc", "9ae9ebb"
