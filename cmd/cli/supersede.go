package cli

import (
	"fmt"

	"github.com/handofflint/handofflint/report"
)

type supersedeCommand struct {
	Old    string      `arg:"" help:"The active record to close: its path, reference or topic."`
	New    string      `arg:"" help:"The active record that replaces it, in the same folder."`
	Record recordFlags `embed:""`
}

func (c *supersedeCommand) Run(a *app) error {
	keeper, err := c.Record.keeper(a)
	if err != nil {
		return err
	}
	old, err := findRecord(keeper, c.Old)
	if err != nil {
		return err
	}
	successor, err := keeper.Supersede(old, c.New)
	if err == nil {
		_, err = fmt.Fprintln(a.stdout, "Superseded", report.Plain(old), "by", report.Plain(successor))
	}
	return err
}
