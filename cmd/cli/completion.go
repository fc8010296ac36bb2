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
	help := completion.Command{Name: "help", Help: "Describe a command."}
	for _, command := range commands() {
		help.Arguments.Words = append(help.Arguments.Words, command.name)
		parser, err := a.parser(command, func(int) {})
		if err != nil {
			return err
		}
		described := completion.Command{Name: command.name, Help: command.help}
		a.describeGrammar(&described, parser.Model.Node)
		all = append(all, described)
	}
	all = append(all, help, completion.Command{Name: "version", Help: "Print the version."})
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
	case "rule", "only":
		words = append(a.ruleCodes(), a.ruleTags()...)
	case "code":
		words = a.ruleCodes()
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

func (a *app) ruleCodes() (codes []string) {
	for _, rule := range a.rules {
		codes = append(codes, rule.Code)
	}
	return codes
}

// ruleTags returns the tags as --rule takes them.
func (a *app) ruleTags() (names []string) {
	for _, rule := range a.rules {
		for _, tag := range rule.Tags {
			names = append(names, "tag:"+tag)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
