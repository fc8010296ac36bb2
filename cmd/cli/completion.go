package cli

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/handofflint/handofflint/engine"
)

// Each script passes the line that is being typed to [candidatesCommand].
//
//go:embed completions
var completionScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run(a *app) error {
	script, err := completionScripts.ReadFile("completions/complete." + c.Shell)
	if err == nil {
		_, err = fmt.Fprint(a.stdout, strings.ReplaceAll(string(script), "PROGRAM", a.name))
	}
	return err
}

// candidatesCommand prints the words that may take the place of a line's last one. A tab comes before a word's description.
type candidatesCommand struct {
	Line string `arg:"" help:"The command line, from the program's name to the cursor."`
}

// exitFilesFit tells the shell to offer the names of files too.
const exitFilesFit exitCode = 1

func (c *candidatesCommand) Run(a *app) error {
	_, args, _ := strings.Cut(strings.TrimLeft(c.Line, " "), " ")
	start := strings.LastIndex(args, " ") + 1
	before, typed := strings.Fields(args[:start]), args[start:]
	lead := ""
	if flag, value, valued := strings.Cut(typed, "="); valued && strings.HasPrefix(flag, "--") {
		before, lead, typed = append(before, flag), flag+"=", value
	}
	parser, err := a.parser(commandOf(before))
	if err != nil {
		return err
	}
	words, filesFit := a.candidates(parser.Model.Children[0], before, typed)
	for _, word := range words {
		if strings.HasPrefix(word, typed) {
			fmt.Fprintln(a.stdout, lead+word)
		}
	}
	if filesFit {
		return exitFilesFit
	}
	return nil
}

// candidates returns what may follow some words of a command.
func (a *app) candidates(node *kong.Node, before []string, typed string) (words []string, filesFit bool) {
	for _, child := range node.Children {
		if slices.Contains(before, child.Name) {
			return a.candidates(child, before, typed)
		}
		words = append(words, child.Name+"\t"+child.Help)
	}
	var flags []string
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		flags = append(flags, "--"+flag.Name+"\t"+flag.Help)
		isLast := len(before) > 0 && slices.Contains([]string{"--" + flag.Name, "-" + string(flag.Short)}, before[len(before)-1])
		if isLast && !flag.IsBool() {
			return a.choices(flag.Value), flag.PlaceHolder == "FILE" || flag.PlaceHolder == "DIR"
		}
	}
	if strings.HasPrefix(typed, "-") {
		return flags, false
	}
	for _, c := range commands() {
		if len(before) == 0 && c.group != "" {
			words = append(words, c.name+"\t"+c.help)
		}
	}
	for _, argument := range node.Positional {
		choices := a.choices(argument)
		words, filesFit = append(words, choices...), filesFit || len(choices) == 0
	}
	return words, filesFit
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
	case "command":
		words = commandNames()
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
