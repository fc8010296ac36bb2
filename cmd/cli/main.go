// Package cli is the handofflint command line. A team builds its own binary by passing its rules to [Main],
// or its rules, dialects and formats to [Run].
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// exitCode ends a command without a message. Any other error is printed, and exits with exitUsage.
type exitCode int

const (
	exitFindings exitCode = 1
	exitUsage    exitCode = 2
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

func (a *app) run(args []string) int {
	err := a.dispatch(hookFirst(args))
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	a.complain(err)
	return int(exitUsage)
}

func (a *app) complain(err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		a.say(line)
	}
}

// say prints one line on standard error.
func (a *app) say(line string) {
	fmt.Fprintf(a.stderr, "%s: %s\n", a.name, report.Plain(a.name.Spell(line)))
}

func (a *app) dispatch(args []string) error {
	all := commands()
	args, err := wordsAsFlags(all, args)
	if err != nil {
		return err
	}
	if len(args) > 0 {
		switch args[0] {
		case "--version":
			_, err := fmt.Fprintln(a.stdout, a.name, engine.Version())
			return err
		case "--help", "-h":
			return a.help(all)
		}
		if i := slices.IndexFunc(all, func(c command) bool { return c.isMeantBy(args) }); i >= 0 {
			return a.execute(all[i], args[1:])
		}
		defer a.hintAtCommand(all, args[0])
	}
	return a.execute(all[0], args)
}

// hintAtCommand explains a word such as "resum", which was checked as a path but is more likely a command.
func (a *app) hintAtCommand(all []command, word string) {
	isBareWord := !strings.HasPrefix(word, "-") && !strings.ContainsAny(word, `./\`)
	if !isBareWord || exists(word) {
		return
	}
	nearest, found := prose.Nearest(word, namesOf(all))
	switch {
	case nearest == word && found:
		a.say(fmt.Sprintf("%q was taken for a path; to start the server, add --stdio", word))
	case found:
		a.say(fmt.Sprintf("%q is no command, and was taken for a path; did you mean %q?", word, nearest))
	}
}

func namesOf(all []command) []string {
	var names []string
	for _, c := range all {
		names = append(names, c.name)
	}
	return names
}

// wordsAsFlags reads "version" as --version and "help resume" as resume --help, unless a file has the first word's name.
func wordsAsFlags(all []command, args []string) ([]string, error) {
	isWord := len(args) > 0 && (args[0] == "help" || args[0] == "version")
	if !isWord || exists(args[0]) {
		return args, nil
	}
	topic := args[1:]
	if args[0] == "version" || len(topic) == 0 || strings.HasPrefix(topic[0], "-") {
		return []string{"--" + args[0]}, nil
	}
	names := namesOf(all)
	if !slices.Contains(names, topic[0]) {
		hint := cmp.Or(prose.Suggest(topic[0], names), "; help lists the commands, and explain describes a rule")
		return nil, fmt.Errorf("unknown command %q%s", topic[0], hint)
	}
	return append(slices.Clone(topic), "--help"), nil
}

// execute builds the grammar of just one command, which keeps the start fast.
func (a *app) execute(c command, args []string) error {
	err := a.parseAndRun(c, args)
	_, exits := errors.AsType[exitCode](err)
	if err != nil && !exits && c.recover != nil {
		return c.recover(a, err)
	}
	return err
}

// shortcut is a grammar that can take its usual arguments by itself, which saves building a parser.
type shortcut interface {
	runner
	take(args []string) bool
}

func (a *app) parseAndRun(c command, args []string) error {
	if err := errors.Join(a.ctx.Err(), a.validateAdditions()); err != nil {
		return err
	}
	if _, ok := c.grammar().(*preCommitCommand); ok {
		args = markFiles(args)
	}
	if grammar, ok := c.grammar().(shortcut); ok && grammar.take(args) {
		return grammar.Run(a)
	}
	context, err := a.parse(c, args)
	if err != nil {
		return err
	}
	return context.Run(a)
}

func (a *app) parser(c command, exit func(int)) (*kong.Kong, error) {
	return kong.New(c.grammar(),
		kong.Name(string(a.name)+" "+c.name),
		kong.Description(c.help),
		kong.Vars{"dialects": prose.List(a.dialectNames(), "or"), "formats": prose.List(a.formatNames(), "or")},
		kong.Writers(a.stdout, a.stderr),
		kong.Exit(exit),
	)
}

func (a *app) parse(c command, args []string) (*kong.Context, error) {
	helped := false
	parser, err := a.parser(c, func(int) { helped = true })
	if err != nil {
		return nil, err
	}
	context, err := parser.Parse(joinRuleLists(args))
	switch {
	case helped:
		return nil, exitCode(0)
	case err != nil:
		return nil, fmt.Errorf("%w (see handofflint %s --help)", err, c.name)
	}
	return context, nil
}

func (a *app) help(all []command) error {
	if err := a.validateAdditions(); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "%s checks a task handoff before someone else picks the work up.\n\n", a.name)
	fmt.Fprintf(a.stdout, "Usage: %s [COMMAND] [PATH...] [flags]\n\nCommands:\n", a.name)
	for _, c := range all {
		fmt.Fprintf(a.stdout, "  %-11s %s\n", c.name, c.help)
	}
	fmt.Fprint(a.stdout, "\nExit codes: 0 passed, 1 findings, 2 bad usage or configuration.\n"+
		"help COMMAND, or COMMAND --help, describes a command; version prints the version.\n\n")
	_, err := a.parse(all[0], []string{"--help"})
	return err
}

func isTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
