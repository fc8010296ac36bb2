package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/cmd/internal/hook"
)

type hookCommand struct {
	Agent  string       `arg:"" enum:"claude,codex" help:"The agent whose event is on standard input: claude or codex."`
	Rules  ruleFlags    `embed:""`
	Old    baselineFlag `embed:""`
	Config configFlags  `embed:""`
}

func (c *hookCommand) take(args []string) bool {
	if len(args) != 1 || !isAgent(args[0]) {
		return false
	}
	c.Agent = args[0]
	return true
}

func (c *hookCommand) Run(a *app) (err error) {
	// A crash that cannot be recovered from would exit 2, which an agent reads as "block". This makes it abort.
	debug.SetTraceback("crash")
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it crashed: %v", cause)
		}
	}()
	options := c.Config.options(a)
	if err := c.Rules.apply(&options); err != nil {
		return err
	}
	// Other paths start at the event's folder.
	options.Baseline = c.Old.Baseline
	for _, path := range []*string{&options.ConfigFile, &options.Baseline} {
		if *path != "" {
			*path, err = filepath.Abs(*path)
		}
		if err != nil {
			return err
		}
	}
	if isTerminal(a.stdin) {
		return errors.New("standard input is a terminal; an agent runs this command, and `handofflint init` sets that up")
	}
	event, err := hook.ReadEvent(a.stdin)
	if err != nil {
		return err
	}
	answerer := hook.Hook{Context: a.ctx, Rules: a.rules, Options: options}
	if c.Agent == "claude" {
		answerer.SessionFolder = os.Getenv("CLAUDE_PROJECT_DIR")
	}
	answer, err := answerer.Answer(event)
	if err != nil {
		return err
	}
	return answer.From(a.name).Write(a.stdout)
}

// excuseHook says what went wrong in a form that cannot block the agent.
func excuseHook(a *app, cause error) error {
	if err := hook.Failure(errors.New(a.name.Spell(cause.Error()))).From(a.name).Write(a.stdout); err != nil {
		a.complain(cause)
	}
	if isTerminal(a.stdin) {
		return nil
	}
	// An agent that is still writing its event would see a broken pipe, and drop the answer.
	drained := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, a.stdin)
		close(drained)
	}()
	select {
	case <-drained:
	case <-time.After(time.Second):
	}
	return nil
}

// hookFirst moves "hook AGENT" before any flags. Left behind them, the words
// would be paths to check, and a usage error would block the agent on every turn.
func hookFirst(args []string) []string {
	i := slices.Index(args, "hook")
	if i < 1 || !strings.HasPrefix(args[0], "-") || !slices.ContainsFunc(args[i:], isAgent) {
		return args
	}
	return slices.Concat(args[i:], args[:i])
}

func isAgent(word string) bool { return word == "claude" || word == "codex" }
