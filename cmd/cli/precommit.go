package cli

import (
	"github.com/handofflint/handofflint/cmd/internal/hook"
	"github.com/handofflint/handofflint/engine"
)

// preCommitCommand is check for a caller that names every changed file, whatever it is.
type preCommitCommand struct {
	Check checkCommand `embed:""`
}

func (c *preCommitCommand) Run(a *app) error {
	options, err := c.Check.options(a)
	if err != nil {
		return err
	}
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return err
	}
	if c.Check.Paths, err = hook.Handoffs(linter, c.Check.Paths); err != nil || len(c.Check.Paths) == 0 {
		return err
	}
	return c.Check.Run(a)
}
