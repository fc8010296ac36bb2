package completion

import (
	"fmt"
	"strings"
)

// Fish returns a script for fish.
func Fish(commands []Command) string {
	var out strings.Builder
	fmt.Fprintf(&out, `# fish completion for handofflint
function __handofflint_runs
    set -l words (commandline -opc)
    contains -- "$words[2]" %s; or set words[2] %s
    test "$words[2]" = $argv[1]
end
complete -c handofflint -f
`, strings.Join(names(commands), " "), commands[0].Name)
	escape := strings.NewReplacer(`\`, `\\`, "'", `\'`)
	for _, command := range commands {
		fmt.Fprintf(&out, "complete -c handofflint -n 'test (count (commandline -opc)) = 1' -a %s -d '%s'\n",
			command.Name, escape.Replace(command.Help))
		start := "complete -c handofflint -n '__handofflint_runs " + command.Name + "'"
		fmt.Fprintln(&out, start+fishValues(command.Arguments))
		for _, flag := range command.Flags {
			line := start + " -l " + flag.Name
			if flag.Short != "" {
				line += " -s " + flag.Short
			}
			if flag.Value != nil {
				line += " -r" + fishValues(*flag.Value)
			}
			fmt.Fprintf(&out, "%s -d '%s'\n", line, escape.Replace(flag.Help))
		}
	}
	return out.String()
}

func fishValues(values Values) string {
	files := " -f"
	if values.Files {
		files = " -F"
	}
	if len(values.Words) == 0 {
		return files
	}
	return files + " -a '" + values.words() + "'"
}
