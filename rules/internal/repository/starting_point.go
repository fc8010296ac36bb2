package repository

import (
	"fmt"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/repo"
)

// startingPoints returns the commits of which the handoff speaks: the one that it states, and the one that last changed it.
// A rebase or an amend may have taken either off the branch.
func startingPoints(pass *engine.Pass) ([]string, error) {
	repository := pass.Repository
	committed := pass.Verification.State == repo.Committed
	var starts []string
	for claim := range claims(pass, handoff.CommitCitation, handoff.Held) {
		if !claim.Declared {
			continue
		}
		behind, err := repository.Contains(claim.Target, repository.Head())
		if err != nil {
			return nil, err
		}
		if behind || !committed && !isForAnotherBranch(pass) {
			starts = append(starts, claim.Target)
		}
	}
	// A handoff that is being rewritten speaks of today's code, unless it states a commit.
	if !committed && len(starts) == 0 {
		return nil, nil
	}
	last, err := repository.LastChange(pass.Verification.Path)
	if last.ID == "" || err != nil {
		return starts, err
	}
	original, err := originalOf(pass, last.ID)
	return append(starts, original), err
}

// originalOf returns the first form of a commit that had the handoff's present text.
func originalOf(pass *engine.Pass, commit string) (string, error) {
	drafts, err := pass.Repository.Drafts(commit)
	if err != nil {
		return "", err
	}
	for _, draft := range drafts {
		if same, err := sameIn(pass.Repository, pass.Verification.Path, draft, commit); same || err != nil {
			return draft, err
		}
	}
	return commit, nil
}

// latestOf returns the commit that the others lead up to. Of two that lie side by side, it keeps the last.
func latestOf(repository *repo.Repository, commits []string) (string, error) {
	latest := commits[0]
	for _, other := range commits[1:] {
		isEarlier, err := repository.Contains(other, latest)
		if err != nil {
			return "", err
		}
		if !isEarlier {
			latest = other
		}
	}
	return latest, nil
}

// hiddenByRebase says why drift is not known, if a commit below the handoff's changed a cited file after the handoff was committed.
// Where the clone has the handoff's commit as it first was, nothing is hidden.
func hiddenByRebase(pass *engine.Pass, files []handoff.Claim) error {
	repository := pass.Repository
	if pass.Verification.State != repo.Committed {
		return nil
	}
	last, err := repository.LastChange(pass.Verification.Path)
	if last.ID == "" || err != nil {
		return err
	}
	written := last.AuthorTime
	if !last.Time.After(written) {
		return nil
	}
	if drafts, err := repository.Drafts(last.ID); len(drafts) > 0 || err != nil {
		return err
	}
	var later []repo.Commit
	for commit, err := range repository.Log(last.ID) {
		if err != nil {
			return err
		}
		if !commit.Time.After(written) {
			break
		}
		if commit.AuthorTime.After(written) {
			later = append(later, commit)
		}
	}
	later, err = repository.WithFiles(later...)
	changes := changesTo(files, later)
	for _, file := range files {
		if len(changes[file.Target]) > 0 {
			return fmt.Errorf("%w: the handoff's commit was rebased over a later change to %s, and this clone lacks the original; "+
				"read that change, and update the handoff", repo.ErrUnanswered, file.Target)
		}
	}
	return err
}
