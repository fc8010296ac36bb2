package cli

import (
	"fmt"

	"github.com/handofflint/handofflint/report"
)

type explainCommand struct {
	Code   string      `arg:"" help:"The rule's code."`
	Config configFlags `embed:""`
}

func (c *explainCommand) Run(a *app) error {
	settings, err := settingsFlags{Config: c.Config}.settings(a, ".")
	if err != nil {
		return err
	}
	rule, err := settings.Rule(c.Code)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(a.stdout, report.PlainLines("# "+rule.Code+"\n\n"+report.Explanation(rule)))
	return err
}
