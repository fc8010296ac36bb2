package cli

import (
	"fmt"

	"github.com/handofflint/handofflint/report"
)

type completeCommand struct {
	File   string      `arg:"" help:"An active record that lists evidence."`
	Record recordFlags `embed:""`
}

func (c *completeCommand) Run(a *app) error {
	keeper, err := c.Record.keeper(a)
	if err == nil {
		err = keeper.Complete(c.File)
	}
	if err == nil {
		_, err = fmt.Fprintln(a.stdout, "Completed", report.Plain(c.File))
	}
	return err
}
