package repository

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var driftedReference = &engine.Rule{
	Code:     "drifted_reference",
	Summary:  "No cited file has changed since the handoff",
	Tags:     []string{tag.Repository, tag.Drift},
	Severity: engine.Warning,
	Needs:    engine.NeedsRepository,
	Why: `What the handoff says of a file may have stopped being true. Drift is a difference in content, so a change that was reverted
is none. It is a warning for an input, and for a file that one of the first three steps names, and otherwise a note.
The starting point is the later of the commit that the handoff states and the commit that last changed it.
After more than 500 commits, only the last one that changed the file is named.
A handoff that is overtaken, or closed and committed, has no drift unless it is a routed one.
Changes to other handoffs do not count, and file times are never used.`,
	Example: engine.Example{
		Bad:   sample.State + "The totals are computed in " + source + ".\n\n" + sample.Next,
		Good:  sample.State + sample.Next,
		Given: engine.Given{Files: sourceFile, Git: []string{"add HANDOFF.md", "commit -m handoff", "add src", "commit -m rework"}},
	},
	Check: func(pass *engine.Pass) {
		files := citedFiles(pass)
		if len(files) == 0 || isHistory(pass) {
			return
		}
		files = slices.DeleteFunc(files, func(file engine.Claim) bool { return pass.IsHandoff(file.Target) })
		changes, err := driftOf(pass, files)
		if pass.Fail(err) {
			return
		}
		needed := neededFiles(pass)
		for _, file := range files {
			if changed := changes[file.Target]; changed != "" {
				pass.Emit(engine.Diagnostic{
					Node:    file.Node,
					Minor:   !needed[file.Target] && pass.Handoff.Route == nil,
					Message: fmt.Sprintf("%s changed after the handoff, %s; read those changes, and update the handoff", file.Target, changed),
				})
			}
		}
	},
}

// mostWalked is how many commits are compared one by one. Beyond that, only the two ends are.
const mostWalked = 500

// driftOf says of each file that has drifted in which commits it did, as in "in 1a2b3c4 and 2 more".
func driftOf(pass *engine.Pass, files []engine.Claim) (map[string]string, error) {
	repository := pass.Repository
	starts, err := startingPoints(pass)
	if len(starts) == 0 || err != nil {
		return nil, err
	}
	var since []repo.Commit
	for commit, err := range repository.Log(repository.Head(), starts...) {
		if err != nil {
			return nil, err
		}
		if len(since) == mostWalked {
			return driftBetweenEnds(pass, files, starts)
		}
		since = append(since, commit)
	}
	since, err = repository.WithFiles(since...)
	if err != nil {
		return nil, err
	}
	drift := map[string]string{}
	for name, later := range changesTo(files, since) {
		if len(later) == 0 {
			continue
		}
		same, err := endsAsItBegan(repository, name, later[0])
		if err != nil {
			return nil, err
		}
		if !same {
			drift[name] = "in " + describe(pass, later)
		}
	}
	return drift, nil
}

// driftBetweenEnds names only the last commit that changed each file, which bisection finds.
func driftBetweenEnds(pass *engine.Pass, files []engine.Claim, starts []string) (map[string]string, error) {
	repository := pass.Repository
	start, err := latestOf(repository, starts)
	if err != nil {
		return nil, err
	}
	drift := map[string]string{}
	for _, file := range files {
		before, beforeErr := repository.ContentID(start, file.Target)
		now, nowErr := repository.ContentID(repository.Head(), file.Target)
		if err := errors.Join(beforeErr, nowErr); err != nil {
			return nil, err
		}
		if before == now {
			continue
		}
		last, err := repository.LastChange(file.Target)
		if err != nil {
			return nil, err
		}
		// A commit lists no folders, and any work changes what is in one.
		if slices.Contains(last.Files, file.Target) {
			drift[file.Target] = "most recently in " + describe(pass, []*repo.Commit{&last})
		}
	}
	return drift, nil
}

// latestOf returns the commit that the others lead up to. Of two that lie side by side, it keeps the first.
func latestOf(repository *repo.Repository, commits []string) (string, error) {
	latest := commits[0]
	for _, other := range commits[1:] {
		isLater, err := repository.Contains(latest, other)
		if err != nil {
			return "", err
		}
		if isLater {
			latest = other
		}
	}
	return latest, nil
}

// changesTo returns the commits that changed each of the files, oldest first.
func changesTo(files []engine.Claim, newestFirst []repo.Commit) map[string][]*repo.Commit {
	changes := make(map[string][]*repo.Commit, len(files))
	for _, file := range files {
		changes[file.Target] = nil
	}
	for i := range slices.Backward(newestFirst) {
		for _, name := range newestFirst[i].Files {
			if earlier, cited := changes[name]; cited {
				changes[name] = append(earlier, &newestFirst[i])
			}
		}
	}
	return changes
}

// endsAsItBegan reports whether a file has the content that it had before the first commit that changed it.
func endsAsItBegan(repository *repo.Repository, name string, first *repo.Commit) (bool, error) {
	if len(first.Parents) == 0 {
		return false, nil
	}
	before, beforeErr := repository.ContentID(first.Parents[0], name)
	now, nowErr := repository.ContentID(repository.Head(), name)
	return before == now, errors.Join(beforeErr, nowErr)
}

// nearSteps is how many steps count as next. By the time of a later one, its files will have changed again.
const nearSteps = 3

// neededFiles returns the cited files that the next steps depend on: the declared inputs, and those that a step names.
func neededFiles(pass *engine.Pass) map[string]bool {
	var steps strings.Builder
	for _, step := range pass.Handoff.NextSteps[:min(len(pass.Handoff.NextSteps), nearSteps)] {
		steps.WriteString(step.Text + "\n")
		if step.Node != nil {
			steps.WriteString(step.Node.Raw() + "\n")
		}
	}
	inputs := map[*tree.Node]bool{}
	for _, input := range pass.Handoff.Inputs {
		inputs[input.Path.Node] = true
	}
	needed := map[string]bool{}
	for _, claim := range pass.Verification.Claims {
		if claim.Kind == handoff.PathCitation && !needed[claim.Target] {
			needed[claim.Target] = inputs[claim.Node] || strings.Contains(steps.String(), path.Base(claim.Target))
		}
	}
	return needed
}

// startingPoints returns the commits of which the handoff speaks: the one that it states, and the one that last changed it.
func startingPoints(pass *engine.Pass) ([]string, error) {
	repository := pass.Repository
	var starts []string
	for claim := range claims(pass, handoff.CommitCitation, engine.Held) {
		if !claim.Declared {
			continue
		}
		if behind, err := repository.Contains(claim.Target, repository.Head()); err != nil {
			return nil, err
		} else if behind {
			starts = append(starts, claim.Target)
		}
	}
	// A handoff that is being rewritten speaks of today's code, unless it states a commit.
	if pass.Verification.State == repo.Committed || len(starts) > 0 {
		last, err := repository.LastChange(pass.Verification.Path)
		if err != nil {
			return nil, err
		} else if last.ID != "" {
			starts = append(starts, last.ID)
		}
	}
	return starts, nil
}

func describe(pass *engine.Pass, commits []*repo.Commit) string {
	const named = 3
	var parts []string
	for _, commit := range commits[:min(len(commits), named)] {
		parts = append(parts, short(commit.ID)+" "+prose.Quote(pass.Inert(commit.Subject)))
	}
	if len(commits) > named {
		parts = append(parts, strconv.Itoa(len(commits)-named)+" more")
	}
	return prose.List(parts, "and")
}
