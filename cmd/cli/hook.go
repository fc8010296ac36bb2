package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/handofflint/handofflint/cmd/internal/hook"
)

type hookCommand struct {
	Agent  string       `arg:"" enum:"${agents}" help:"The agent whose event is on standard input: ${enum}."`
	Rules  ruleFlags    `embed:""`
	Old    baselineFlag `embed:""`
	Config configFlags  `embed:""`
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
		return fmt.Errorf("standard input is a terminal; an agent runs this command, and `%s init` sets that up", a.name)
	}
	event, err := hook.ReadEvent(a.stdin, c.Agent)
	if err != nil {
		return err
	}
	answerer := hook.Hook{Program: a.name, Context: a.ctx, Rules: a.rules, Options: options, SessionFolder: event.SessionFolder()}
	answer, err := answerer.Answer(event)
	if err != nil {
		return err
	}
	return answer.Write(a.stdout, event)
}

// excuseHook says what went wrong in a form that cannot block the agent.
func (a *app) excuseHook(cause error) {
	if err := hook.Failure(a.name, cause).Write(a.stdout, hook.Event{}); err != nil {
		a.complain(cause)
	}
	if isTerminal(a.stdin) {
		return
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
}

// callsHook also knows "hook AGENT" behind flags. Taken for a check, that line could block the agent on every turn.
func callsHook(args []string) bool {
	i := slices.Index(args, "hook")
	isAgent := func(word string) bool { return slices.Contains(hook.ClientNames(), word) }
	return i == 0 || i > 0 && strings.HasPrefix(args[0], "-") && slices.ContainsFunc(args[i:], isAgent)
}
