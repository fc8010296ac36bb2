package cli

import "github.com/handofflint/handofflint/engine"

func (a *app) printFixes(engine.Options, *engine.Report) error { return nil }

func (a *app) makeFixes(_ engine.Options, r *engine.Report, _ []string) (*engine.Report, error) {
	return r, nil
}
