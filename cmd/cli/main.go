// Package cli is the handofflint command line. A team builds its own binary by passing its rules to [Main],
// or its rules, dialects and formats to [Run].
package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/handofflint/handofflint/cmd/internal/hook"
	"github.com/handofflint/handofflint/cmd/internal/records"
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
	err := a.execute(args)
	code, isSilent := errors.AsType[exitCode](err)
	switch {
	case err == nil || isSilent:
		return int(code)
	case callsHook(args):
		a.excuseHook(err)
		return 0
	}
	a.complain(err)
	if _, refused := errors.AsType[records.Refusal](err); refused {
		return int(exitFindings)
	}
	return int(exitUsage)
}

func (a *app) execute(args []string) error {
	if err := errors.Join(a.ctx.Err(), a.validateAdditions()); err != nil {
		return err
	}
	if callsHook(args) && args[0] != "hook" {
		return errors.New("write the flags after `hook AGENT`")
	}
	if len(args) > 0 && args[0] != commandOf(args).name {
		defer a.hintAtCommand(args[0])
	}
	parsed, err := a.parse(args)
	if err != nil {
		return err
	}
	return parsed.Run(a)
}

// parse ends the run with exitCode(0) once it has printed the help or the version.
func (a *app) parse(args []string) (*kong.Context, error) {
	named := commandOf(args)
	parser, err := a.parser(named)
	if err != nil {
		return nil, err
	}
	answered := false
	parser.Exit = func(int) { answered = true }
	parsed, err := parser.Parse(args)
	switch {
	case answered:
		return nil, exitCode(0)
	case err != nil:
		return nil, fmt.Errorf("%w (see %s %s --help)", err, a.name, named.name)
	}
	return parsed, nil
}

// parser gives kong just one command, as building them all would take longer than checking a file.
func (a *app) parser(c command) (*kong.Kong, error) {
	var root struct {
		Version kong.VersionFlag `hidden:""`
	}
	var tags []string
	if c.name == defaultCommand {
		tags = []string{`default:"withargs"`}
	}
	return kong.New(&root,
		kong.Name(a.name),
		kong.DynamicCommand(c.name, c.help, "", c.grammar, tags...),
		kong.Vars{
			"version":  a.version(),
			"agents":   strings.Join(hook.ClientNames(), ", "),
			"dialects": prose.List(a.dialectNames(), "or"),
			"formats":  prose.List(a.formatNames(), "or"),
		},
		kong.Help(a.printHelp),
		kong.Writers(a.stdout, a.stderr),
	)
}

func (a *app) complain(err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		a.say(line)
	}
}

// say prints one line on standard error.
func (a *app) say(line string) {
	fmt.Fprintf(a.stderr, "%s: %s\n", a.name, report.Plain(line))
}

func isTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
