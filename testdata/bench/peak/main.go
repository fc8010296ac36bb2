//go:build linux

// Command peak runs a command with its own input and output. On standard error,
// it then prints the command's peak memory in kilobytes, its CPU time in seconds, and its exit code.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"syscall"
)

func main() {
	command := exec.Command(os.Args[1], os.Args[2:]...)
	command.Stdin, command.Stdout = os.Stdin, os.Stdout
	if err := command.Run(); command.ProcessState == nil {
		log.Fatal(err)
	}
	state := command.ProcessState
	fmt.Fprintln(os.Stderr, state.SysUsage().(*syscall.Rusage).Maxrss, (state.UserTime() + state.SystemTime()).Seconds(), state.ExitCode())
}
