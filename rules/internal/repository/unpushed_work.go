package repository

import (
	"cmp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var unpushedWork = &engine.Rule{
	Code:     "unpushed_work",
	Summary:  "Work is pushed where the handoff says so",
	Severity: engine.Warning,
	Tags:     []string{tag.Repository},
	Needs:    engine.NeedsRepository,
	Why: `The receiver trusts the statement, and works from a clone that lacks the commits. Commits that follow the handoff, or that change
only handoffs, do not count. Nothing is fetched, so this goes by what the clone last saw.`,
	Example: engine.Example{
		Bad:   sample.State + "Everything is pushed.\n\n" + sample.Next,
		Good:  sample.State + "The totals are committed, but not pushed.\n\n" + sample.Next,
		Given: engine.Given{Files: sourceFile, Git: []string{"add src", "commit -m export", "remote add origin ../shop.git"}},
	},
	Check: func(pass *engine.Pass) {
		for statement := range assertions(pass, handoff.PushedCommitAssertion) {
			unpushed, err := isUnpushed(pass.Repository, statement.Text)
			if !pass.Fail(err) && unpushed {
				pass.Report(statement.Node, "the handoff says that %s is pushed, but it is on no remote branch; push it, or say that it is local",
					short(statement.Text))
			}
		}
		seen := map[string]bool{}
		for statement := range assertions(pass, handoff.PushedBranchAssertion) {
			tip, err := tipWhenWritten(pass, statement.Branch)
			if pass.Fail(err) || tip == "" || seen[tip] {
				continue
			}
			seen[tip] = true
			if left, err := newestUnpushed(pass, tip); !pass.Fail(err) && left.ID != "" {
				pass.Report(statement.Node, "the handoff says that the work is pushed, but %s %s is on no remote branch; "+
					"push it, or say that it is local", short(left.ID), prose.Quote(pass.Inert(left.Subject)))
			}
		}
	},
}

// isUnpushed passes over a commit that HEAD does not have. It may have been pushed, and then rebased or squashed.
func isUnpushed(repository *repo.Repository, hex string) (bool, error) {
	id, err := repository.Resolve(hex)
	if id == "" {
		return false, err
	}
	if here, err := repository.Contains(id, repository.Head()); !here {
		return false, err
	}
	for _, err := range repository.Unpushed(id) {
		return err == nil, err
	}
	return false, nil
}

// tipWhenWritten returns the last commit that a statement about a branch covers, or nothing if this clone cannot tell.
func tipWhenWritten(pass *engine.Pass, named string) (string, error) {
	repository := pass.Repository
	current, err := repository.Branch()
	if err != nil {
		return "", err
	}
	_, onRemote, _ := strings.Cut(named, "/")
	if named == "" && !isForAnotherBranch(pass) || named != "" && (named == current || onRemote == current) {
		written, err := writtenAt(pass)
		return cmp.Or(written, repository.Head()), err
	}
	// Another branch may have moved since a handoff that is already committed.
	other, err := repository.FindBranch(named)
	if len(other.Tips) == 0 || pass.Verification.State == repo.Committed {
		return "", err
	}
	return other.Tips[0], err
}

// newestUnpushed returns a commit up to the tip that the handoff's writer may answer for. Its ID is empty if there is none.
func newestUnpushed(pass *engine.Pass, tip string) (repo.Commit, error) {
	updated := pass.Handoff.Updated
	isWork := func(name string) bool { return name != pass.Verification.Path && !pass.IsHandoff(name) }
	for commit, err := range pass.Repository.Unpushed(tip) {
		if err != nil {
			return repo.Commit{}, err
		}
		if pass.Verification.State != repo.Committed && updated.Valid && commit.Time.Sub(updated.Latest) > roughTime {
			continue
		}
		whole, err := pass.Repository.WithFiles(commit)
		if err != nil {
			return repo.Commit{}, err
		}
		if slices.ContainsFunc(whole[0].Files, isWork) {
			return commit, nil
		}
	}
	return repo.Commit{}, nil
}
