package cli

import (
	"fmt"

	"github.com/handofflint/handofflint/report"
)

type newRuleCommand struct {
	Code   string `arg:"" help:"The rule's code, such as acme_owner_handle."`
	Config string `help:"Use this configuration file, not the nearest .handofflint.yaml." placeholder:"FILE"`
}

func (c *newRuleCommand) Run(a *app) error {
	settings, err := settingsFlags{Config: configFlags{Config: c.Config}}.settings(a, ".")
	if err != nil {
		return err
	}
	written, err := scaffold(settings, a.dialects, c.Code)
	if err != nil {
		return err
	}
	for _, path := range written {
		fmt.Fprintln(a.stdout, "Wrote", report.Plain(path))
	}
	_, err = fmt.Fprintln(a.stdout, "Edit them, then run:", a.name, "test")
	return err
}
