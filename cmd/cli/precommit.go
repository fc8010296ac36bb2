package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/handofflint/handofflint/cmd/internal/hook"
	"github.com/handofflint/handofflint/engine"
)

// preCommitCommand is check for what is staged, and for a caller that names every changed file, whatever it is.
type preCommitCommand struct {
	Check checkCommand `embed:""`
}

// BeforeReset is kong's first hook. It refuses a file such as --output=README.md, whose name anyone who commits can choose.
func (*preCommitCommand) BeforeReset(parsed *kong.Context) error {
	i := slices.IndexFunc(parsed.Args, func(arg string) bool { return strings.HasPrefix(arg, "-") && exists(arg) })
	if i >= 0 && !slices.Contains(parsed.Args, "--") {
		return fmt.Errorf("the file %s would be taken for a flag; put -- before the files", parsed.Args[i])
	}
	return nil
}

func (c *preCommitCommand) Run(a *app) error {
	index, err := openIndex(a.ctx)
	if err != nil {
		return err
	}
	defer index.close()
	c.Check.staged = index.workspace
	options, err := c.Check.options(a)
	if err != nil {
		return err
	}
	files := index.files(c.Check.Paths)
	// The staged text also decides whether a file is a handoff.
	if err := index.layOver(index.edited(slices.Concat(files, index.settings()))); err != nil {
		return err
	}
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return err
	}
	c.Check.Paths, err = hook.Handoffs(linter, files)
	if err != nil || len(c.Check.Paths) == 0 {
		return err
	}
	if c.Check.Fix { // a fix is made in the working copy, so it is not in the commit yet
		if err := index.layOver(c.Check.Paths); err != nil {
			return err
		}
	}
	err = c.Check.Run(a)
	if err == nil {
		return nil
	}
	// The author sees other text than was checked, also where a fix has just changed it.
	if index.read() == nil {
		for _, file := range index.edited(slices.Concat(c.Check.Paths, index.settings())) {
			if index.isLaid(file) {
				a.remark(file, "checked as it is staged; its other changes count once you `git add` it")
			}
		}
	}
	return err
}
