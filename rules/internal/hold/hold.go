// Package hold holds the rules about what keeps a receiver from starting, in any dialect. They run only under resume.
package hold

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{blockedHandoff, closedHandoff, hollowHandoff, unknownCurrency, unstatedBlocker, unstatedNextStep, unstatedObjective}
}

// The parts of the examples.
const (
	goal  = sample.Title + "Goal: Send invoice exports through the queue\n\n"
	sound = goal + sample.Next
)
