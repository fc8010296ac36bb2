package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/hook"
	"github.com/handofflint/handofflint/engine"
)

// preCommitCommand is check for a caller that names every changed file, whatever it is.
type preCommitCommand struct {
	Check checkCommand `embed:""`
}

func (c *preCommitCommand) Run(a *app) error {
	c.Check.committing = true
	options, err := c.Check.options(a)
	if err != nil {
		return err
	}
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return err
	}
	c.Check.Paths, err = hook.Handoffs(linter, c.Check.Paths)
	if err != nil {
		return err
	}
	if len(c.Check.Paths) == 0 {
		return nil
	}
	return c.Check.Run(a)
}

// markFiles puts "./" before a file such as -notes.md, which the caller passes after the flags without a "--".
func markFiles(args []string) []string {
	marked := slices.Clone(args)
	for i, arg := range args {
		if _, err := os.Lstat(arg); err == nil && strings.HasPrefix(arg, "-") {
			marked[i] = "./" + arg
		}
	}
	return marked
}
