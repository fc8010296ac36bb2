package cli

import (
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/report/resume"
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
	c.Input.apply(a, &options)
	options.Exclude = c.Exclude
	entries, err := resume.List(a.ctx, a.rules, options, c.Paths...)
	if err != nil {
		return err
	}
	if c.JSON {
		return report.EncodeJSON(a.stdout, map[string][]resume.Entry{"handoffs": entries})
	}
	return resume.WriteList(a.stdout, entries)
}
