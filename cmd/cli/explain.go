package cli

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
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
	var codes []string
	for _, state := range settings.Rules {
		codes = append(codes, state.Rule.Code)
		if state.Rule.Code != strings.ReplaceAll(c.Code, "-", "_") {
			continue
		}
		var page strings.Builder
		for line := range strings.Lines("# " + state.Rule.Code + "\n\n" + report.Explanation(state.Rule)) {
			page.WriteString(report.Plain(strings.TrimSuffix(line, "\n")) + "\n")
		}
		_, err := fmt.Fprint(a.stdout, page.String())
		return err
	}
	return fmt.Errorf("unknown rule %q%s", c.Code, prose.Suggest(c.Code, codes))
}
