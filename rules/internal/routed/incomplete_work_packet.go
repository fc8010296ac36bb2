package routed

import (
	"cmp"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var incompleteWorkPacket = &engine.Rule{
	Code:     "incomplete_work_packet",
	Summary:  "An assignment says which files to touch, and how to verify the work",
	Tags:     []string{tag.Content},
	Dialects: onlyRouted,
	Why: `Without bounds an implementer decides its own scope, and the auditor has nothing to hold it to. A Work Packet is
needed on any route to an implementer, and from planner or tpm unless they route to the user or each other. It lists
files in scope, files out of bounds (which may be none) and a verification command. No path is in both lists.
A handback to the auditor carries the packet on, and gets a warning if it does not.`,
	Example: engine.Example{Bad: assigning + body + packetHead + packetScope + packetContext + packetTail, Good: assignment},
	Check: func(pass *engine.Pass) {
		route := pass.Handoff.Route
		switch {
		case route.NeedsWorkPacket() && route.WorkPacket != nil:
			checkPacket(pass.Report, route.WorkPacket)
		case refusalOf(route) != nil:
			return
		case route.NeedsWorkPacket():
			pass.Report(route.Next.Node, `this route to %s needs a "## Work Packet", with the bullets %s`,
				route.Next.Text, prose.List(packetLabels(), "and"))
		case route.FromImplementer() && route.Protocol.Role(route.Next.Text).Like == handoff.Auditor:
			checkCarriedPacket(pass, route)
		}
	},
}

// checkCarriedPacket looks at a handback's copy of the packet, where there is no original to compare it with.
func checkCarriedPacket(pass *engine.Pass, route *handoff.Route) {
	before := previousRoute(pass)
	if before != nil && before.WorkPacket != nil && isLastTurn(pass, before) {
		return
	}
	warn := warner(pass)
	if route.WorkPacket == nil || len(route.WorkPacket.Bullets) == 0 {
		warn(route.Next.Node, `%s has no "## Work Packet" to hold this work to; copy it from the assignment, unchanged`, route.Next.Text)
		return
	}
	checkPacket(warn, route.WorkPacket)
}

func packetLabels() []string {
	return []string{
		handoff.PacketObjective, handoff.FilesInScope, handoff.FilesOutOfBounds,
		handoff.PacketContext, handoff.VerificationCommand, handoff.ExpectedRoute,
	}
}

func checkPacket(report reporter, block *handoff.Block) {
	demand := func(label string, given bool, what string) {
		if bullet := block.Get(label).Node; bullet == nil {
			report(cmp.Or(lookalike(block, label, packetLabels()), block.Node),
				`the work packet has no bullet %s; write "- **%[1]s:**" and %s`, label, what)
		} else if !given {
			report(bullet, "%s names nothing; write %s", label, what)
		}
	}
	scope, bounds := patternsOf(block.Get(handoff.FilesInScope).Text), block.Get(handoff.FilesOutOfBounds)
	command := strings.ToLower(strings.Trim(block.Get(handoff.VerificationCommand).Text, "`. \n"))
	demand(handoff.FilesInScope, len(scope) > 0, "the files, folders or globs that may change")
	demand(handoff.FilesOutOfBounds, bounds.Stated(), "the files that must not change, or none")
	demand(handoff.VerificationCommand, command != "" && command != "none", "the command that shows the work to be done")

	inScope := map[string]bool{}
	for _, pattern := range scope {
		inScope[pattern] = true
	}
	for _, pattern := range patternsOf(bounds.Text) {
		if inScope[pattern] {
			delete(inScope, pattern)
			report(bounds.Node, "%s is both in scope and out of bounds; keep it in one list", prose.Quote(pattern))
		}
	}
}
