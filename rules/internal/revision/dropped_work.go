package revision

import (
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

const openBlocker = "## Blockers\n\n- The staging queue is not provisioned; ask the platform team.\n\n"

var droppedWork = &engine.Rule{
	Code:     "dropped_work",
	Summary:  "Open work, constraints and the goal do not vanish between two versions",
	Tags:     []string{tag.Content},
	Severity: engine.Warning,
	Needs:    engine.NeedsPrevious,
	Why: `A handoff that is rewritten from memory loses what its writer did not touch. In any dialect, the previous version's
goal, constraints, blockers, unmet criteria and open steps are still there, are ticked, or are spoken of in the new one.
One finding names what is gone.

Work that was done is not lost. Where the previous version comes from git, a commit since then may have done it, and a
handoff that was written afresh for the next task is not compared at all.`,
	Example: engine.Example{
		Given: engine.Given{Previous: sample.Title + openBlocker + sample.Next},
		Bad:   sample.Title + "## Current state\n\nThe worker is written.\n\n" + sample.Next,
		Good: sample.Title + "## Current state\n\nThe worker is written, and the platform team has provisioned the staging queue.\n\n" +
			sample.Next,
	},
	Check: func(pass *engine.Pass) {
		lost := vanished(pass)
		if len(lost) == 0 {
			return
		}
		var place *tree.Node
		switch lost[0].kind {
		case blocker:
			place = pass.Handoff.BlockersNode
		case step:
			place = pass.Handoff.NextStepsNode
		}
		verb := "is gone without a word; keep it, or say that it was done or why it was dropped"
		if len(lost) > 1 {
			verb = "are gone without a word; keep each, or say that it was done or why it was dropped"
		}
		pass.Report(place, "the previous version's %s %s", describe(lost), verb)
	},
}

// vanished returns the items of the previous version for which nothing accounts.
func vanished(pass *engine.Pass) []item {
	previous := pass.Previous()
	items := itemsToKeep(previous, pass.Handoff)
	if len(items) == 0 {
		return nil
	}
	mentions := newMentions(previous.File, pass.File)
	markKept(items, mentions)
	if !slices.ContainsFunc(items, item.isGone) {
		return nil
	}
	progress := progress{toldOf: tellsOfNewWork(previous.Handoff, pass.Handoff), reworked: mentions.saysMuchMore()}
	if !pass.PreviousIsNamed() {
		isSameTask := mentions.isRevision() || hasSameGoal(previous.Handoff, pass.Handoff) || pass.Handoff.Route != nil
		if !isSameTask || pass.Fail(progress.readGit(pass)) {
			return nil
		}
	}
	return progress.unexplained(items)
}

func hasSameGoal(before, now *handoff.Handoff) bool {
	return shared.StatesObjective(before) && prose.Fold(before.Objective.Text) == prose.Fold(now.Objective.Text)
}

func describe(lost []item) string {
	const shown = 3
	var names []string
	for _, item := range lost[:min(len(lost), shown)] {
		names = append(names, string(item.kind)+" "+prose.Quote(item.Text))
	}
	if len(lost) > shown {
		names = append(names, fmt.Sprintf("%d more", len(lost)-shown))
	}
	return prose.List(names, "and")
}
