package cli

import (
	"bufio"
	"fmt"
	"os"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

type testCommand struct {
	Dir    string `arg:"" optional:"" default:"." help:"A folder of the project whose rules to test (default: .)."`
	Config string `help:"Use this configuration file, not the nearest .handofflint.yaml." placeholder:"FILE"`
}

func (c *testCommand) Run(a *app) error {
	if info, err := os.Stat(c.Dir); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder; name the project whose rules to test", c.Dir)
	}
	settings, err := settingsFlags{Config: configFlags{Config: c.Config}}.settings(a, c.Dir)
	if err != nil {
		return err
	}
	folder := fixturesOf(settings.Root)
	if len(settings.Files) == 0 && !slices.ContainsFunc(settings.Rules, func(state engine.RuleState) bool { return state.Custom }) {
		folder = fixturesOf(c.Dir) // no project was found, and the root is only the working folder
	}
	results, err := runFixtures(settings, folder)
	if err != nil {
		return err
	}
	out, total, failed := bufio.NewWriter(a.stdout), 0, 0
	for _, rule := range results {
		total += rule.fixtures
		switch {
		case len(rule.faults) > 0:
			failed++
			fmt.Fprintf(out, "FAIL  %s\n", report.Plain(rule.code))
		case rule.fixtures == 0:
			fmt.Fprintf(out, "none  %s has no fixture here\n", rule.code)
		default:
			fmt.Fprintf(out, "ok    %s: %s\n", rule.code, prose.Count(rule.fixtures, "fixture"))
		}
		for _, fault := range rule.faults {
			fmt.Fprintf(out, "      %s\n", report.Plain(fault))
		}
	}
	switch {
	case failed > 0:
		fmt.Fprintf(out, "FAIL: %d of %s\n", failed, prose.Count(len(results), "rule"))
	case total == 0:
		fmt.Fprintf(out, "FAIL: no fixture found. Put some in %s/CODE/, or start with: %s new-rule CODE\n", report.Plain(folder), a.name)
	default:
		fmt.Fprintf(out, "PASS: %s\n", prose.Count(total, "fixture"))
	}
	if err := out.Flush(); err != nil || failed == 0 && total > 0 {
		return err
	}
	return exitFindings
}
