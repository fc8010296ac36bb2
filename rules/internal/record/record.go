// Package record holds the rules about the record dialect.
package record

import (
	"path"
	"strings"

	"github.com/handofflint/handofflint/engine"
)

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{brokenSuccessor, duplicateActive, invalidLifecycle, missingSection, recordName}
}

// The parts of a valid record, for the rules' examples.
const (
	file      = "handoff-2026-03-09-invoice-exports.md"
	laterFile = "handoff-2026-03-10-export-queue.md"

	opening    = "---\ntype: handoff\ncreated: 2026-03-09 14:00\nupdated: 2026-03-10 08:30\ntopic: Invoice exports\ntags: [handoff]\n"
	active     = opening + "status: active\n"
	superseded = opening + "status: superseded\nsuperseded: 2026-03-10 08:30\n"

	title    = "---\n\n# Handoff — Invoice exports\n\n"
	goal     = "## Context and goal\n\nMove invoice exports to the queue.\n\n"
	state    = "## Current state\n\nExports go through the queue on staging.\n\n"
	evidence = "## Evidence and relevant files\n\n- `go test ./export`: 14 passed\n\n"
	next     = "## Next action\n\nReplay Monday's export, and compare the totals.\n"
	body     = title + goal + state + evidence + next
)

// stem returns a file's name without its folder and extension, which may be .md or .MD.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
