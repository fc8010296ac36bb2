// Package consistency holds the rules about a handoff's agreement with itself.
package consistency

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{
		statusConflict, duplicateLabel, duplicateCriterion, incompleteCriterion, missingEvidence, unknownEvidence, repeatedWork,
	}
}
