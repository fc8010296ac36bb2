package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/rules"
)

// Options is what [Run] works with. The zero value is the standard program.
type Options struct {
	// Rules, Dialects and Formats add to the built-in ones.
	Rules    []*engine.Rule
	Dialects []*dialect.Dialect
	Formats  []*report.Format

	// Name is what the program calls itself in messages, and in the files that init writes.
	// By default a program with additions takes the name that it was started by.
	Name string

	// A stream that is nil is the process's own.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Main runs the command line with the built-in rules and any others, and exits.
func Main(extra ...*engine.Rule) {
	relaxCollector()
	os.Exit(Run(context.Background(), os.Args[1:], Options{Rules: extra}))
}

// Run runs one command line, given without the program's name, and returns its exit code.
// When the context is done, a check stops, writes no report, and gives the code 2.
func Run(ctx context.Context, args []string, options Options) int {
	return newApp(ctx, options).run(args)
}

// app is what every command works with.
type app struct {
	ctx     context.Context
	name    string
	rules   []*engine.Rule
	formats []*report.Format
	// dialects holds only the added ones, as [engine.Options] does.
	dialects []*dialect.Dialect

	stdin          io.Reader
	stdout, stderr io.Writer
}

// name returns what the program calls itself. A team's own build has rules that the
// standard one lacks, so whatever it tells people or tools to run must be itself.
func (o Options) name() string {
	started := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	if len(o.Rules)+len(o.Dialects)+len(o.Formats) > 0 && isProgramName(started) {
		return cmp.Or(o.Name, started)
	}
	return cmp.Or(o.Name, "handofflint")
}

// isProgramName reports whether a name can stand in a shell, YAML or JSON without quoting.
func isProgramName(name string) bool {
	const characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	return name != "" && name[0] != '-' && strings.Trim(name, characters) == ""
}

func newApp(ctx context.Context, options Options) *app {
	return &app{
		ctx:      ctx,
		name:     options.name(),
		rules:    append(rules.All(), options.Rules...),
		formats:  append(report.Builtin(), options.Formats...),
		dialects: options.Dialects,
		stdin:    cmp.Or[io.Reader](options.Stdin, os.Stdin),
		stdout:   cmp.Or[io.Writer](options.Stdout, os.Stdout),
		stderr:   cmp.Or[io.Writer](options.Stderr, os.Stderr),
	}
}

// validateAdditions refuses a name, a dialect or a format that could not work. Rules are judged when a linter is made.
func (a *app) validateAdditions() error {
	if !isProgramName(a.name) {
		return fmt.Errorf("%q cannot be the program's name; use letters, digits, - and _", a.name)
	}
	if len(a.dialects) > 0 {
		if _, err := engine.NewLinter(nil, engine.Options{Dialects: a.dialects}); err != nil {
			return err
		}
	}
	for i := len(report.Builtin()); i < len(a.formats); i++ {
		if err := validateFormat(a.formats[i], a.formats[:i]); err != nil {
			return err
		}
	}
	return nil
}

func validateFormat(format *report.Format, earlier []*report.Format) error {
	const nameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789-_"
	switch {
	case format == nil:
		return errors.New("a format is nil")
	case format.Name == "" || strings.Trim(format.Name, nameCharacters) != "":
		return fmt.Errorf("%q cannot be a format's name; use lower-case letters, digits, - and _", format.Name)
	case findFormat(earlier, format.Name) != nil:
		return fmt.Errorf("the format name %s is already in use; choose another", format.Name)
	case format.Write == nil:
		return fmt.Errorf("the format %s has no Write function", format.Name)
	}
	if _, err := regexp.Compile(format.Opening); err != nil {
		return fmt.Errorf("the format %s has a bad Opening: %w", format.Name, err)
	}
	return nil
}

func findFormat(formats []*report.Format, name string) *report.Format {
	for _, format := range formats {
		if format.Name == name {
			return format
		}
	}
	return nil
}

func (a *app) formatNames() []string {
	var names []string
	for _, format := range a.formats {
		names = append(names, format.Name)
	}
	return names
}

func (a *app) dialectNames() []string {
	var names []string
	for _, known := range slices.Concat(dialect.Builtin(), a.dialects) {
		names = append(names, string(known.Name))
	}
	return names
}
