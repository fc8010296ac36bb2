package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/cmd/internal/router"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/report"
)

type routeCommand struct {
	File   string      `arg:"" help:"The handoff, or - for standard input."`
	Write  bool        `help:"Store a derived route in the frontmatter, and keep every other byte."`
	Option []string    `help:"Say who wrote the file: invalid_route.provenance=dispatcher, or invalid_route.producer=ROLE." placeholder:"CODE.NAME=VALUE" sep:"none"`
	Config configFlags `embed:""`
}

func (c *routeCommand) Run(a *app) error {
	if c.Write && c.File == "-" {
		return errors.New("--write needs a file, not standard input")
	}
	options := c.Config.options(a)
	options.Dialect = handoff.DialectRouted
	if err := (ruleFlags{Option: c.Option}).apply(&options); err != nil {
		return err
	}
	linter, err := engine.NewLinter(a.rules, options)
	if err != nil {
		return err
	}
	writer, err := writerOf(linter, c.File)
	if err != nil {
		return err
	}
	document, err := inputFlags{StdinFilename: "HANDOFF.md"}.load(a, linter, c.File)
	switch {
	case err != nil:
		return err
	case document.Handoff == nil && document.File.Text == "":
		a.complain(fmt.Errorf("%s: %w", c.File, document.File.Fault))
		return exitFindings
	case document.File.Syntax != tree.Markdown:
		return fmt.Errorf("%s is not Markdown, so it is no routed handoff", c.File)
	}

	decision, updated := router.Decide(document, writer), "NO"
	if decision.Derived && c.Write {
		refused, err := router.Store(linter, c.File, document, decision, writer)
		switch {
		case err != nil:
			return err
		case refused == "":
			updated = "YES"
		default:
			decision.Reason += " Nothing was written: " + refused + "."
		}
	}
	_, err = fmt.Fprintf(a.stdout, "ROUTING UPDATED: %s\nNEXT_AGENT: %s\nREASON: %s\n", updated, decision.Next, report.Plain(decision.Reason))
	return err
}

// writerOf reads the options of the rule that judges a route, so that check and route agree.
func writerOf(linter *engine.Linter, path string) (writer router.Writer, err error) {
	settings, err := linter.Settings(path)
	if err != nil {
		return writer, err
	}
	for _, state := range settings.Rules {
		if !state.Custom && hasOption(state.Rule, "provenance") && hasOption(state.Rule, "producer") {
			writer = router.Writer{Dispatcher: state.Options["provenance"] == "dispatcher", Role: state.Options["producer"]}
		}
	}
	return writer, nil
}

func hasOption(rule *engine.Rule, name string) bool {
	return slices.ContainsFunc(rule.Options, func(option engine.AnyOption) bool {
		declared, _, _ := option.Describe()
		return declared == name
	})
}
