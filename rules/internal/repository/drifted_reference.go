package repository

import (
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
is none. It is a warning for an input, and for a file that one of the first three open steps names, and otherwise a note.
A commit that a done step explains is no drift.
The starting point is the later of the commit that the handoff states and the commit that last changed it.
After a rebase or an amend, it is that commit as it first was.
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
		files = slices.DeleteFunc(files, func(file handoff.Claim) bool { return pass.IsHandoff(file.Target) })
		changes, err := driftOf(pass, files)
		if len(changes) == 0 && err == nil {
			err = hiddenByRebase(pass, files)
		}
		if pass.Fail(err) {
			return
		}
		needed := neededFiles(pass, changes)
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

// driftOf says of each file that has drifted in which commits it did, as in "in 1a2b3c4 and 2 more".
func driftOf(pass *engine.Pass, files []handoff.Claim) (map[string]string, error) {
	repository := pass.Repository
	starts, err := startingPoints(pass)
	if len(starts) == 0 || err != nil {
		return nil, err
	}
	start, err := latestOf(repository, starts)
	if err != nil {
		return nil, err
	}
	var differing []handoff.Claim
	for _, file := range files {
		same, err := sameIn(repository, file.Target, start, repository.Head())
		if err != nil {
			return nil, err
		}
		if !same {
			differing = append(differing, file)
		}
	}
	if len(differing) == 0 {
		return nil, nil
	}
	since, err := repository.Between(repository.Head(), starts...)
	if err != nil {
		return nil, err
	}
	since = slices.DeleteFunc(since, func(commit repo.Commit) bool { return pass.Currency().Explained[commit.ID] })
	drift := map[string]string{}
	for name, later := range changesTo(differing, since) {
		// The rewritten form of the starting commit changed the file only to what the handoff knew.
		for len(later) > 0 {
			known, err := sameIn(repository, name, start, later[0].ID)
			if err != nil {
				return nil, err
			}
			if !known {
				drift[name] = "in " + describe(pass, later)
				break
			}
			later = later[1:]
		}
	}
	return drift, nil
}

// nearSteps is how many steps count as next. By the time of a later one, its files will have changed again.
const nearSteps = 3

// neededFiles tells which drifted files the next steps depend on: the declared inputs, and those that a step names.
func neededFiles(pass *engine.Pass, drifted map[string]string) map[string]bool {
	var steps strings.Builder
	first := max(pass.Currency().FirstLeft(), 0)
	for i := first; i < min(len(pass.Handoff.NextSteps), first+nearSteps); i++ {
		// A change to the file of a step that is proved open is progress on it.
		step := pass.Handoff.NextSteps[i]
		if pass.Currency().Steps[i].Proved {
			continue
		}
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
		needed[claim.Target] = needed[claim.Target] || inputs[claim.Node]
	}
	for name := range drifted {
		needed[name] = needed[name] || strings.Contains(steps.String(), path.Base(name))
	}
	return needed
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
