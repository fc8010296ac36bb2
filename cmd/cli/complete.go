package cli

import (
	"fmt"

	"github.com/handofflint/handofflint/cmd/internal/records"
	"github.com/handofflint/handofflint/report"
)

type completeCommand struct {
	File     string      `arg:"" help:"An active record: its path, reference or topic."`
	Evidence anyText     `help:"What was run and what it showed, to add to the record's evidence." placeholder:"TEXT" sep:"none"`
	Resolved bool        `help:"Mark the record's open blockers as resolved. Without this, they keep it active."`
	Record   recordFlags `embed:""`
}

func (c *completeCommand) Run(a *app) error {
	keeper, err := c.Record.keeper(a)
	if err != nil {
		return err
	}
	path, err := findRecord(keeper, c.File)
	if err != nil {
		return err
	}
	if err := keeper.Complete(path, records.Completion{Evidence: c.Evidence.paragraphs(), Resolved: c.Resolved}); err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, "Completed", report.Plain(path))
	return err
}
