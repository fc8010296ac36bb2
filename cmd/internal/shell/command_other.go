//go:build !windows

// Package shell runs a user's command line.
package shell

import (
	"context"
	"os/exec"
)

// Command has the system's shell run a line as it was typed.
func Command(ctx context.Context, line string) *exec.Cmd {
	return exec.CommandContext(ctx, "sh", "-c", line)
}
