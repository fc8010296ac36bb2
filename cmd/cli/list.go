package cli

import (
	"errors"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/resume"
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/report/briefing"
)

type listCommand struct {
	Paths   []string    `arg:"" optional:"" name:"path" help:"Files, or folders to search (default: .)."`
	JSON    bool        `help:"Print JSON."`
	Exclude []string    `help:"Leave files out of a search." placeholder:"GLOB" sep:"none"`
	Input   inputFlags  `embed:""`
	Config  configFlags `embed:""`
}

func (c *listCommand) Run(a *app) error {
	options := c.Config.options(a)
	options.Dialect = handoff.Dialect(c.Input.Dialect)
	request, err := c.Input.request(a, c.Paths)
	if err != nil {
		return err
	}
	request.Exclude, request.KeepGoing = c.Exclude, true
	entries, err := a.receiver(options).List(a.ctx, request)
	if err != nil {
		return err
	}
	if c.JSON {
		err = report.EncodeJSON(a.stdout, map[string][]resume.Entry{"handoffs": entries})
	} else {
		err = briefing.WriteList(a.stdout, entries)
	}
	// A list that lacks a project must not pass for the whole.
	for _, entry := range entries {
		if entry.Standing == resume.NotChecked {
			err = errors.Join(err, errors.New(entry.Problem))
		}
	}
	return err
}
