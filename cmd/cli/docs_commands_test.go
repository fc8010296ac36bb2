package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/handofflint/handofflint/engine/prose"
)

const commandsPreface = "# Commands\n\n" +
	"This page is generated from the program's grammar. `handofflint help COMMAND` prints one section of it, and `--version` prints the version.\n\n" +
	"The command comes first, and flags may follow paths. To check a path that is spelt like a command, put `./` before it, as in `handofflint ./list`.\n" +
	"The words `help` and `version` are the exception: if a file or folder has that name, it is checked.\n\n" +
	"| Command | What it does |\n|---|---|\n"

func TestDocsHoldTheCommandReference(t *testing.T) {
	a := newApp(context.Background(), Options{Name: "handofflint", Stdout: io.Discard, Stderr: io.Discard})
	var index, sections strings.Builder
	var ofCheck []string
	for _, name := range commandNames() {
		parser, err := a.parser(commandOf([]string{name}))
		if err != nil {
			t.Fatal(err)
		}
		for _, node := range parser.Model.Leaves(true) {
			fmt.Fprintf(&index, "| [`%s`](#%s) | %s |\n", node.Path(), strings.ReplaceAll(node.Path(), " ", "-"), node.Help)
			fmt.Fprintf(&sections, "\n## %s\n\n%s\n\n    handofflint %s\n", node.Path(), node.Help, node.Summary())
			rows := writeArguments(&sections, node, ofCheck)
			if name == defaultCommand {
				ofCheck = rows
			}
		}
	}
	wantPage(t, "../../docs/commands.md", commandsPreface+index.String()+sections.String())
}

// writeArguments writes a command's table and returns its rows. A flag that has the same row under check is only named.
func writeArguments(w io.Writer, node *kong.Node, ofCheck []string) (rows []string) {
	row := func(name, help string) string {
		return fmt.Sprintf("| `%s` | %s |\n", name, strings.ReplaceAll(help, "*", `\*`))
	}
	for _, argument := range node.Positional {
		rows = append(rows, row(argument.Summary(), argument.Help))
	}
	var shared []string
	for _, flag := range slices.Concat(node.AllFlags(true)...) {
		switch line := row(flag.String(), flag.Help); {
		case slices.Contains(ofCheck, line):
			shared = append(shared, "`--"+flag.Name+"`")
		case flag.Name != "help":
			rows = append(rows, line)
		}
	}
	if len(rows) > 0 {
		fmt.Fprintf(w, "\n| Argument | Meaning |\n|---|---|\n%s", strings.Join(rows, ""))
	}
	if len(shared) > 0 {
		fmt.Fprintf(w, "\nLike [`check`](#check), it takes %s.\n", prose.List(shared, "and"))
	}
	return rows
}
