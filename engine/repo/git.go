package repo

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// timeLimit bounds each question to git.
const timeLimit = 60 * time.Second

// The most bytes that git may print: about the repository's settings or one path, and in a list of files or refs.
const (
	shortAnswer = 1 << 24
	longAnswer  = 1 << 29
)

// probeKey is a setting that git reports back only if it takes settings from the environment, as 2.31 and later do.
const probeKey = "handofflint.probe"

// git starts the git program so that it only reads, and runs nothing that the repository configures.
type git struct {
	context   context.Context
	root      string
	overrides []setting // they replace the repository's own
	index     string    // the index file, if not the usual one
	partial   bool      // the clone may lack trees and blobs
}

func (g *git) command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", append([]string{"--no-pager", "--work-tree=" + g.root}, args...)...)
	command.Dir, command.WaitDelay = g.root, time.Second
	env := append(slices.DeleteFunc(os.Environ(), redirectsGit),
		"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none",
		"GIT_TERMINAL_PROMPT=0", "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C")
	if g.index != "" {
		env = append(env, "GIT_INDEX_FILE="+g.index)
	}
	// An older git would take "false" for the name of an fsmonitor program. Every version takes an empty value for none.
	settings := []setting{{probeKey, "true"}, {"core.fsmonitor", ""}, {"core.hooksPath", os.DevNull}, {"submodule.recurse", "false"}}
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for _, s := range slices.Concat(settings, g.overrides) {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, s.key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, s.value))
		count++
	}
	command.Env = slices.Concat(env, []string{"GIT_CONFIG_COUNT=" + strconv.Itoa(count)})
	return command
}

// run returns what a command prints, which may be at most limit bytes.
func (g *git) run(limit int, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(g.context, timeLimit)
	defer cancel()
	command := g.command(ctx, args...)
	out, complaint := &capped{limit: limit}, &capped{limit: shortAnswer}
	command.Stdout, command.Stderr = out, complaint
	err := command.Run()
	switch {
	case out.overflowed:
		return "", errOddOutput
	case err == nil:
		return out.text.String(), nil
	case g.context.Err() != nil:
		return "", g.context.Err()
	case ctx.Err() != nil:
		return "", unanswered(fmt.Sprintf("git %s took more than %s", args[0], timeLimit))
	case command.ProcessState != nil && command.ProcessState.ExitCode() == 1 && complaint.text.Len() == 0:
		return "", errNo
	}
	return "", g.failure(args[0], complaint.text.String(), err)
}

// list runs a command that ends each of its entries with a zero byte.
func (g *git) list(args ...string) ([]string, error) {
	out, err := g.run(longAnswer, args...)
	if err != nil {
		return nil, err
	}
	return fields(out)
}

func fields(output string) ([]string, error) {
	if output == "" {
		return nil, nil
	}
	output, ended := strings.CutSuffix(output, "\x00")
	if !ended {
		return nil, errOddOutput
	}
	return strings.Split(output, "\x00"), nil
}

// redirectsGit reports a caller's variable, such as a hook's GIT_DIR, that could point git at another repository.
func redirectsGit(variable string) bool {
	isKept := strings.HasPrefix(variable, "GIT_CONFIG_") || strings.HasPrefix(variable, "GIT_EXEC_PATH=")
	return strings.HasPrefix(variable, "GIT_") && !isKept
}

// capped collects output up to a limit, so that a program that never stops printing cannot fill the memory.
type capped struct {
	text       strings.Builder
	limit      int
	overflowed bool
}

func (c *capped) Write(data []byte) (int, error) {
	if c.text.Len()+len(data) > c.limit {
		c.overflowed = true
		return 0, errOddOutput
	}
	return c.text.Write(data)
}
