// Package packet holds the rules about the packet dialect.
package packet

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{emptyList, invalidToken, missingToken, tokenReused, vagueObjective}
}

// The parts of a valid packet, for the rules' examples.
const (
	file      = "handoff.yaml"
	objective = "objective: Move invoice exports to the queue\n"
	completed = "completed: [Wrote the queue consumer]\n"
	next      = "next_action: Replay Monday's export on staging\n"
	context   = "unresolved: [None]\nassumptions: [Staging has Monday's data]\nupdated_at: 2026-03-10T08:30:00Z\n"
	risks     = "risks: [A replay may send an invoice twice]\n"
	token     = "resume_token: invoice-queue-02\n"

	tokenless = objective + completed + next + context + risks
	valid     = tokenless + token
)
