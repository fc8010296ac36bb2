package cli

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/handofflint/handofflint/cmd/internal/atomicfile"
	"github.com/handofflint/handofflint/cmd/internal/records"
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
	before, after, err := tick.File(keeper.Linter, path, c.Steps)
	switch {
	case errors.Is(err, tick.ErrTicked):
		_, err = fmt.Fprintln(a.stdout, report.Plain(path+": "+err.Error()))
		return err
	case err != nil:
		return records.Refuse("%s was not changed: %w", path, err)
	case bytes.Equal(before, after):
		_, err = fmt.Fprintln(a.stdout, report.Plain(path), "was ticked already.")
		return err
	}
	if err := atomicfile.Replace(path, before, after); err != nil {
		return records.Refuse("%w", err)
	}
	var numbers []string
	for _, step := range c.Steps {
		numbers = append(numbers, strconv.Itoa(step))
	}
	_, err = fmt.Fprintln(a.stdout, "Ticked", prose.List(numbers, "and"), "in", report.Plain(path))
	return err
}
