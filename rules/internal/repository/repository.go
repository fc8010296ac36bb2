// Package repository holds the rules about a handoff's claims about its repository.
package repository

import "github.com/handofflint/handofflint/engine"

// Rules returns the package's rules.
func Rules() []*engine.Rule {
	return []*engine.Rule{
		missingPath, lineOutOfRange, unknownCommit, branchMismatch, branchMerged,
		overtakenHandoff, faultyCondition, deletedSymbol, driftedReference, uncommittedWork, unpushedCommit, unpushedWork,
		missingSymbol, unknownCommand, unexpectedPath, uncleanTree, backdatedHandoff, unverifiable,
	}
}
