// Package content holds the rules about what a handoff tells its receiver.
package content

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{
		emptyHandoff, missingNextStep, vagueNextStep, ambiguousNextStep, placeholder, mergeConflict, unclosedFence, ambiguousScalar,
		localPath, oversizedHandoff, missingObjective, missingOwner, missingCriteria, unsupportedClaim, lostContext, truncatedHandoff,
	}
}
