package main

import (
	"strings"

	"github.com/handofflint/handofflint/engine"
)

var ticketPrefix = &engine.Option[string]{Name: "prefix", Default: "OPS-", Doc: "What the id of a ticket starts with."}

var blockerTicket = &engine.Rule{
	Code:     "acme_blocker_ticket",
	Summary:  "Every blocker has a ticket",
	Why:      "A blocker that is only in a handoff is in nobody's queue.",
	Severity: engine.Warning,
	Options:  []engine.AnyOption{ticketPrefix},
	Example: engine.Example{
		Bad:  "## Blockers\n\n- The cache has no quota yet\n",
		Good: "## Blockers\n\n- The cache has no quota yet (OPS-71)\n",
	},
	Check: func(pass *engine.Pass) {
		prefix := ticketPrefix.Of(pass)
		for _, blocker := range pass.Handoff.Blockers {
			if !blocker.Tentative && !strings.Contains(blocker.Text, prefix) {
				pass.Report(blocker.Node, "file a ticket for this blocker, and add its id (%s…)", prefix)
			}
		}
	},
}
