package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/handofflint/handofflint/cmd/internal/completion"
	"github.com/handofflint/handofflint/engine"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run(a *app) error {
	var all []completion.Command
	for _, command := range commands() {
		parser, err := a.parser(command, func(int) {})
		if err != nil {
			return err
		}
		described := completion.Command{Name: command.name, Help: command.help}
		a.describeGrammar(&described, parser.Model.Node)
		all = append(all, described)
	}
	script := completion.Bash
	switch c.Shell {
	case "zsh":
		script = completion.Zsh
	case "fish":
		script = completion.Fish
	}
	_, err := io.WriteString(a.stdout, completion.Renamed(script(all), string(a.name)))
	return err
}

// describeGrammar adds a grammar's flags and arguments, and those of its subcommands.
func (a *app) describeGrammar(command *completion.Command, node *kong.Node) {
	for _, flag := range node.Flags {
		if flag.Hidden || slices.ContainsFunc(command.Flags, func(f completion.Flag) bool { return f.Name == flag.Name }) {
			continue
		}
		described := completion.Flag{Name: flag.Name, Help: flag.Help}
		if flag.Short != 0 {
			described.Short = string(flag.Short)
		}
		if !flag.IsBool() {
			described.Value = &completion.Values{Words: a.choices(flag.Value), Files: flag.PlaceHolder == "FILE" || flag.PlaceHolder == "DIR"}
		}
		command.Flags = append(command.Flags, described)
	}
	arguments := &command.Arguments
	for _, argument := range node.Positional {
		words := a.choices(argument)
		arguments.Words, arguments.Files = append(arguments.Words, words...), arguments.Files || len(words) == 0
	}
	for _, child := range node.Children {
		arguments.Words = append(arguments.Words, child.Name)
		a.describeGrammar(command, child)
	}
}

// choices returns the words that a flag or argument takes, where they are known.
func (a *app) choices(value *kong.Value) (words []string) {
	if value.Enum != "" {
		return strings.FieldsFunc(value.Enum, func(r rune) bool { return r == ',' || r == ' ' })
	}
	switch value.Name {
	case "rule", "only", "code":
		for _, rule := range a.rules {
			words = append(words, rule.Code)
		}
	case "dialect":
		words = a.dialectNames()
	case "fail-on":
		for severity := engine.Note; severity <= engine.Never; severity++ {
			words = append(words, severity.String())
		}
	case "preset":
		words = []string{string(engine.PresetDefault), string(engine.PresetStrict)}
	case "format":
		words = a.formatNames()
	}
	return words
}
