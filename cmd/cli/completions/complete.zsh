#compdef PROGRAM
_PROGRAM() {
  local found files=0
  found=$(command PROGRAM __complete -- "${words[1,CURRENT-1]} $PREFIX") || files=1
  # _describe wants a colon before a description, and any other colon escaped.
  local -a described=(${(f)${${found//:/\\:}//$'\t'/:}})
  _describe word described
  if (( files )); then
    compset -P '--*='
    _files
  fi
  (( compstate[nmatches] ))
}
# This works both from the fpath and when sourced.
if [[ $funcstack[1] == _PROGRAM ]]; then _PROGRAM "$@"; else compdef _PROGRAM PROGRAM; fi
