package cli

import (
	"errors"
	"os"

	"github.com/handofflint/handofflint/cmd/internal/lsp"
	"github.com/handofflint/handofflint/engine"
)

type lspCommand struct {
	Stdio    bool `help:"Speak on standard input and output, as is the default."`
	NoConfig bool `help:"Ignore configuration files and rule scripts."`
}

func (c *lspCommand) Run(a *app) error {
	options := lsp.Options{Rules: a.rules, Engine: configFlags{NoConfig: c.NoConfig}.options(a), Version: engine.Version()}
	// A team's bad rule is told at the start, and not as silence on each file.
	if _, err := engine.NewLinter(options.Rules, options.Engine); err != nil {
		return err
	}
	// A team's rule that prints would otherwise break the protocol.
	if a.stdout == os.Stdout {
		defer func(own *os.File) { os.Stdout = own }(os.Stdout)
		os.Stdout = os.Stderr
	}
	err := lsp.Serve(a.ctx, a.stdin, a.stdout, options)
	if errors.Is(err, lsp.ErrNoShutdown) {
		return exitCode(1)
	}
	return err
}
