package repository

import (
	"iter"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

// claims yields the claims of one kind and outcome.
func claims(pass *engine.Pass, kind handoff.CitationKind, outcome handoff.Outcome) iter.Seq[handoff.Claim] {
	return func(yield func(handoff.Claim) bool) {
		for _, claim := range pass.Verification.Claims {
			if claim.Kind == kind && claim.Outcome == outcome && !yield(claim) {
				return
			}
		}
	}
}

// citedFiles returns the first claim on each path that is there, other than the handoff's own.
func citedFiles(pass *engine.Pass) []handoff.Claim {
	var files []handoff.Claim
	first := map[string]int{}
	for _, claim := range pass.Verification.Claims {
		isThere := claim.Kind == handoff.PathCitation && claim.Target != "" && claim.Outcome != handoff.Unchecked
		if !isThere || claim.Target == pass.Verification.Path {
			continue
		}
		if i, seen := first[claim.Target]; seen {
			files[i].Done = files[i].Done || claim.Done
		} else {
			first[claim.Target] = len(files)
			files = append(files, claim)
		}
	}
	return files
}

// isForAnotherBranch reports a handoff that names a branch which is not checked out.
func isForAnotherBranch(pass *engine.Pass) bool {
	for range claims(pass, handoff.BranchCitation, handoff.Failed) {
		return true
	}
	return false
}

// roughTime is how far a handoff's date may be off, through a wrong zone or a guess.
const roughTime = 24 * time.Hour

func short(id string) string { return id[:min(len(id), 7)] }

// The examples' repository holds one source file.
const source = "src/export.go"

var sourceFile = []engine.File{{Name: source, Text: "package export\n"}}

// firstCommit is the id that "commit --allow-empty -m start" gives in an example's repository.
const firstCommit = "073a818"
