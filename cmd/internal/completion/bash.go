package completion

import (
	"fmt"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/shell"
)

// Bash returns a script that needs no bash-completion package.
func Bash(commands []Command) string {
	var out strings.Builder
	fmt.Fprintf(&out, `# bash completion for handofflint
_handofflint() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} command=%s flags='' words='' files=false match
  # Bash splits --flag=value into three words.
  if [[ $word == = ]]; then word=''; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD-2]}; fi
  # It splits tag:NAME too, and replaces only what follows the colon.
  local prefix=''
  if [[ $word == : ]]; then
    prefix=$before: word='' before=${COMP_WORDS[COMP_CWORD-2]}
  elif [[ $before == : ]]; then
    prefix=${COMP_WORDS[COMP_CWORD-2]}: before=${COMP_WORDS[COMP_CWORD-3]}
  fi
  if ((COMP_CWORD > 1)); then
    case ${COMP_WORDS[1]} in %s) command=${COMP_WORDS[1]} ;; esac
  fi
  case "$command $before" in
`, commands[0].Name, strings.Join(names(commands), "|"))
	for _, command := range commands {
		var flags []string
		for _, flag := range command.Flags {
			flags = append(flags, flag.spellings()...)
			if flag.Value != nil {
				patterns := "'" + command.Name + " " + strings.Join(flag.spellings(), "'|'"+command.Name+" ") + "'"
				fmt.Fprintf(&out, "    %s) words=%s files=%t ;;\n", patterns, shell.Quote(flag.Value.words()), flag.Value.Files)
			}
		}
		fmt.Fprintf(&out, "    '%s '*) flags=%s words=%s files=%t ;;\n",
			command.Name, shell.Quote(strings.Join(flags, " ")), shell.Quote(command.Arguments.words()), command.Arguments.Files)
	}
	fmt.Fprintf(&out, `  esac
  if ((COMP_CWORD == 1)); then words=%s flags="$flags --version"; fi
  if [[ $word == -* ]]; then words=$flags files=false; fi
  COMPREPLY=()
  while IFS= read -r match; do COMPREPLY+=("${match#"$prefix"}"); done < <(
    compgen -W "$words" -- "$prefix$word"
    if $files; then compgen -f -- "$word"; fi
  )
}
complete -o filenames -F _handofflint handofflint
`, shell.Quote(strings.Join(names(commands), " ")))
	return out.String()
}
