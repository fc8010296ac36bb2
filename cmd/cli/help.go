package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
)

type helpCommand struct {
	Command []string `arg:"" optional:"" help:"A command, such as resume or tasks run."`
}

func (c *helpCommand) Run(a *app) error {
	if len(c.Command) > 0 && !slices.Contains(commandNames(), c.Command[0]) {
		hint := cmp.Or(prose.Suggest(c.Command[0], commandNames()), "; help lists the commands, and explain describes a rule")
		return fmt.Errorf("unknown command %q%s", c.Command[0], hint)
	}
	_, err := a.parse(append(c.Command, "--help"))
	return err
}

// printHelp leaves a command's page to kong, and writes the overview itself.
func (a *app) printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	if parsed.Selected() != nil {
		return kong.DefaultHelpPrinter(options, parsed)
	}
	out, group := bufio.NewWriter(a.stdout), ""
	fmt.Fprintf(out, "%s checks a task handoff before someone else picks the work up.\n\n", a.name)
	fmt.Fprintf(out, "Usage: %s [COMMAND] [PATH...] [flags]\n", a.name)
	for _, c := range commands() {
		if c.group == "" {
			continue
		}
		if c.group != group {
			group = c.group
			fmt.Fprintf(out, "\n%s:\n", group)
		}
		fmt.Fprintf(out, "  %-11s %s\n", c.name, c.help)
	}
	fmt.Fprintf(out, "\nThe flags of a check are under `%s check --help`.\n", a.name)
	fmt.Fprintln(out, "Exit codes: 0 passed, 1 findings, 2 bad usage or configuration.")
	return out.Flush()
}

// hintAtCommand explains a word such as "resum", which was checked as a path but is more likely a command.
func (a *app) hintAtCommand(word string) {
	if strings.HasPrefix(word, "-") || strings.ContainsAny(word, `./\`) || exists(word) {
		return
	}
	if nearest, found := prose.Nearest(word, commandNames()); found {
		a.say(fmt.Sprintf("%q is no command, and was taken for a path; did you mean %q?", word, nearest))
	}
}

type versionCommand struct{}

func (*versionCommand) Run(a *app) error {
	_, err := fmt.Fprintln(a.stdout, a.version())
	return err
}

func (a *app) version() string { return a.name + " " + engine.Version() }
