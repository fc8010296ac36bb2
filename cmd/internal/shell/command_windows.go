package shell

import (
	"context"
	"os/exec"
	"syscall"
)

// Command has the system's shell run a line as it was typed.
func Command(ctx context.Context, line string) *exec.Cmd {
	command := exec.CommandContext(ctx, "cmd")
	// Package exec would escape quotes with backslashes, which cmd does not know.
	// With /S, cmd takes off the outer quotes and no others. /D keeps the registry's AutoRun commands out.
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /D /S /C "` + line + `"`}
	return command
}
