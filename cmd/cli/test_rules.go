package cli

import (
	"bufio"
	"fmt"
	"os"

	"github.com/handofflint/handofflint/cmd/internal/ownrules"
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
	run, err := ownrules.Test(settings, a.dialects, c.Dir)
	if err != nil {
		return err
	}
	out, total, failed := bufio.NewWriter(a.stdout), 0, 0
	for _, rule := range run.Rules {
		total += rule.Fixtures
		switch {
		case len(rule.Faults) > 0:
			failed++
			fmt.Fprintf(out, "FAIL  %s\n", report.Plain(rule.Code))
		case rule.Fixtures == 0:
			fmt.Fprintf(out, "none  %s has no fixture here\n", rule.Code)
		default:
			fmt.Fprintf(out, "ok    %s: %s\n", rule.Code, prose.Count(rule.Fixtures, "fixture"))
		}
		for _, fault := range rule.Faults {
			fmt.Fprintf(out, "      %s\n", report.Plain(fault))
		}
	}
	switch {
	case failed > 0:
		fmt.Fprintf(out, "FAIL: %d of %s\n", failed, prose.Count(len(run.Rules), "rule"))
	case total == 0:
		fmt.Fprintf(out, "FAIL: no fixture found. Put some in %s/CODE/, or start with: %s new-rule CODE\n", report.Plain(run.Folder), a.name)
	default:
		fmt.Fprintf(out, "PASS: %s\n", prose.Count(total, "fixture"))
	}
	if err := out.Flush(); err != nil || failed == 0 && total > 0 {
		return err
	}
	return exitFindings
}
