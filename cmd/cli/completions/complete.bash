# bash completion for PROGRAM
_PROGRAM() {
  local line=${COMP_LINE:0:COMP_POINT} found word
  # Bash replaces only what follows the last = or : of a word.
  local typed=${line##* }
  local tail=${typed##*[=:]}
  found=$(command PROGRAM __complete -- "$line") || found+=$'\n'$(compgen -f -- "$tail")
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    if [[ $word ]]; then COMPREPLY+=("${word#"${typed%"$tail"}"}"); fi
  done <<<"$found"
}
complete -o filenames -F _PROGRAM PROGRAM
