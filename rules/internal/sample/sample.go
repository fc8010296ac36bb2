// Package sample holds the parts that the rules' examples are put together from.
package sample

// File is the name of a handoff-v1 example. YAML keeps the examples short.
const File = "handoff.yaml"

// The parts of a valid handoff-v1 document.
const (
	Head       = "schema_version: 1\nobjective: Move invoice exports to the queue\nowner: Billing team\n"
	Working    = "status: in_progress\nnext_action: Replay Monday's export on staging\n"
	Complete   = "status: complete\nnext_action: null\n"
	NoInputs   = "inputs: []\n"
	Evidence   = "evidence:\n  - {label: unit run, path: reports/unit.txt}\n"
	NoBlockers = "blockers: []\n"
	Criteria   = "completion_criteria:\n  - {description: Unit tests pass, met: true, evidence: [unit run]}\n"

	// Lists is all that follows the status and the next action.
	Lists = NoInputs + Evidence + NoBlockers + Criteria
	Valid = Head + Working + Lists
)

// The parts of a free Markdown handoff.
const (
	Title = "# Handoff: invoice exports\n\n"
	State = Title + "## Current state\n\nExports go through the queue on staging.\n\n"
	Next  = "## Next steps\n\n1. Replay Monday's export, and compare the totals.\n"
)
