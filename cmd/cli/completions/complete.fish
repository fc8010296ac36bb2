# fish completion for PROGRAM
function __PROGRAM_complete
    command PROGRAM __complete -- (commandline -cp | string join " ")
end
complete -c PROGRAM -a '(__PROGRAM_complete)'
complete -c PROGRAM -n '__PROGRAM_complete >/dev/null' --no-files
