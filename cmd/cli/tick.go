package cli

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/cmd/internal/records"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tick"
	"github.com/handofflint/handofflint/report"
)

type tickCommand struct {
	File   string      `arg:"" help:"A Markdown handoff, or a record's reference or topic."`
	Steps  []int       `arg:"" name:"step" help:"The numbers of the steps, as resume shows them."`
	Config configFlags `embed:""`
}

func (c *tickCommand) Run(a *app) error {
	keeper, err := recordFlags{Config: c.Config}.keeper(a)
	if err != nil {
		return err
	}
	path, err := findRecord(keeper, c.File)
	if err != nil {
		return err
	}
	document, err := keeper.Linter.Load(path)
	if err != nil {
		return records.Refuse("%s was not changed: %w", path, err)
	}
	before := document.File.Apply()
	after, err := tick.Steps(keeper.Linter, document, c.Steps)
	switch {
	case errors.Is(err, tick.ErrFinished):
		return c.tell(a, path, err.Error())
	case err != nil:
		return records.Refuse("%s was not changed: %w", path, err)
	case bytes.Equal(before, after):
		return c.tell(a, path, "ticked already")
	}
	if err := atomicfile.Replace(path, before, after); err != nil {
		return records.Refuse("%w", err)
	}
	return c.tell(a, path, "ticked, on "+c.lines(document))
}

// lines says where the steps stand, as a list's own numbers need not start at 1.
func (c *tickCommand) lines(document *engine.Document) string {
	var lines []string
	for _, number := range c.numbers() {
		node := document.Handoff.StepList[number-1].Node
		line := strconv.Itoa(document.File.Position(node.Range.Start).Line)
		var written int
		if _, err := fmt.Sscanf(node.Raw(), "%d", &written); err == nil && written != number && written != 1 {
			line += fmt.Sprintf(" (the item that the file numbers %d)", written)
		}
		lines = append(lines, line)
	}
	if len(lines) == 1 {
		return "line " + lines[0]
	}
	return "lines " + prose.List(lines, "and")
}

func (c *tickCommand) numbers() []int { return slices.Compact(slices.Sorted(slices.Values(c.Steps))) }

func (c *tickCommand) tell(a *app, path, outcome string) error {
	var numbers []string
	for _, step := range c.numbers() {
		numbers = append(numbers, strconv.Itoa(step))
	}
	steps := "step " + numbers[0] + " is"
	if len(numbers) > 1 {
		steps = "steps " + prose.List(numbers, "and") + " are"
	}
	_, err := fmt.Fprintf(a.stdout, "%s: %s %s.\n", report.Plain(path), steps, outcome)
	return err
}
