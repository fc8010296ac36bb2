package tasks

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// nextSteps returns the steps that a task's description states and the open items of its checklist,
// or else the first thing that the description says.
func nextSteps(task *store.Task) []string {
	var stated, steps []string
	// The steps in a handover of our own making are those of other tasks.
	if !strings.Contains(task.Description, "### "+tasksHeading) {
		stated = statedSteps(task.Description)
	}
	for _, step := range slices.Concat(stated, task.Unchecked) {
		step = oneLine(step)
		isLabel := step == "" || strings.EqualFold(step, "Next steps:")
		if !isLabel && !slices.Contains(steps, step) {
			steps = append(steps, step)
		}
	}
	if task.Kind == store.Handover {
		// The tasks that it lists speak for themselves.
		steps = slices.DeleteFunc(steps, func(step string) bool { return subjectOfItem(step) != step })
		return append([]string{"read this earlier handover"}, steps...)
	}
	if len(steps) > 0 {
		return steps
	}
	marks := []string{"#", "```", "---", "- [x]", "- [X]", "**Source Session**", "**Target", "pr:"}
	for line := range strings.Lines(task.Description) {
		line = strings.TrimSpace(line)
		isMarked := slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(line, mark) })
		if line != "" && !isMarked {
			return []string{prose.Shorten(strings.TrimPrefix(line, "checkbox_text: "), 300)}
		}
	}
	return nil
}

// statedSteps reads a description as the free-form handoff that it is, and returns its next steps.
func statedSteps(description string) (steps []string) {
	linter, err := engine.NewLinter(nil, engine.Options{Dialect: handoff.DialectFreeform})
	if err != nil {
		return nil
	}
	document, err := linter.LoadBytes("description.md", []byte(description))
	if err != nil || document.Handoff == nil {
		return nil
	}
	for _, step := range document.Handoff.NextSteps {
		steps = append(steps, step.Text)
		for _, detail := range detailsOf(step.Node) {
			if !strings.Contains(step.Text, detail) {
				steps = append(steps, detail)
			}
		}
	}
	return steps
}

// detailsOf returns the open items and the code that lie under a step.
func detailsOf(step *tree.Node) (details []string) {
	if step == nil || step.Kind != tree.Item {
		return nil
	}
	for node := range step.All() {
		isOpenItem := node.Kind == tree.Item && node.Box != tree.Checked
		if node != step && (isOpenItem || node.Kind == tree.Code) {
			details = append(details, node.Statement())
		}
	}
	return details
}
