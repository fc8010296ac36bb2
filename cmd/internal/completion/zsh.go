package completion

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/shell"
)

// Zsh returns a script that works both from the fpath and when sourced.
func Zsh(commands []Command) string {
	var out strings.Builder
	out.WriteString("#compdef handofflint\n_handofflint() {\n  local -a subcommands=(\n")
	for _, command := range commands {
		fmt.Fprintf(&out, "    %s\n", shell.Quote(command.Name+":"+command.Help))
	}
	fmt.Fprintf(&out, `  )
  local command=%s
  if (( CURRENT == 2 )); then
    _describe command subcommands
  else
    case $words[2] in %s) command=$words[2]; shift words; (( CURRENT-- )) ;; esac
  fi
  case $command in
`, commands[0].Name, strings.Join(names(commands), "|"))
	escape := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, ":", `\:`)
	for _, command := range commands {
		fmt.Fprintf(&out, "    %s) _arguments -S", command.Name)
		for _, flag := range command.Flags {
			joint, value := "", ""
			if flag.Value != nil {
				joint, value = "=", ":value:"+zshAction(*flag.Value)
			}
			for _, spelling := range flag.spellings() {
				fmt.Fprintf(&out, " \\\n      %s", shell.Quote("*"+spelling+joint+"["+escape.Replace(flag.Help)+"]"+value))
			}
		}
		fmt.Fprintf(&out, " \\\n      %s ;;\n", shell.Quote("*:argument:"+zshAction(command.Arguments)))
	}
	out.WriteString(`  esac
}
if [[ $funcstack[1] == _handofflint ]]; then _handofflint "$@"; else compdef _handofflint handofflint; fi
`)
	return out.String()
}

func zshAction(values Values) string {
	switch {
	case values.Files && len(values.Words) > 0:
		return "{_files; compadd -- " + values.words() + "}"
	case values.Files:
		return "_files"
	case len(values.Words) > 0:
		return "(" + values.words() + ")"
	}
	return " "
}
