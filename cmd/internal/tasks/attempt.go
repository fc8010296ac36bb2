package tasks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/handofflint/handofflint/cmd/internal/shell"
	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
)

// attempt claims a task, runs the command on it, and records the outcome. Its error ends the whole run.
func (r *run) attempt(ctx context.Context, id string) error {
	task, err := r.List.SetStatus(ctx, id, store.InProgress, func(now *store.Task) bool {
		return r.List.Get(now.BlockedBy...).Obstacle(now, r.Agent) == ""
	})
	if err != nil && ctx.Err() == nil {
		r.outcomes[id] = failed
		r.sayf("Failed #%s: cannot claim it: %v", id, err)
	}
	if task == nil {
		return nil
	}
	r.sayf("Running %s", title(task))
	command := r.prepare(exec.CommandContext(ctx, r.Command[0], r.Command[1:]...), task)
	if err := command.Start(); err != nil {
		// Nothing ran, so the task goes back for somebody else.
		_, undo := r.List.SetStatus(ctx, id, store.Pending, func(now *store.Task) bool { return now.Is(store.InProgress) })
		return errors.Join(fmt.Errorf("cannot run the command: %w", err), undo)
	}
	failure := failureOf(ctx, command.Wait())
	if failure == nil && !r.wasPutBack(id) {
		failure = r.check(ctx, task)
	}
	if failure != nil {
		r.fail(ctx, id, failure)
		return nil
	}
	r.complete(ctx, task)
	return nil
}

// failureOf says why a command that ended with an error has failed, if it has.
func failureOf(ctx context.Context, err error) error {
	// ErrWaitDelay says that it succeeded, and left a process of its own behind.
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}

func (r *run) wasPutBack(id string) bool {
	now := r.List.Get(id).Find(id)
	return now != nil && now.Is(store.Pending)
}

// check runs the user's checks, up to the first that fails.
func (r *run) check(ctx context.Context, task *store.Task) error {
	for _, check := range r.Checks {
		command := r.prepare(shell.Command(ctx, check), task)
		if err := failureOf(ctx, command.Run()); err != nil {
			return fmt.Errorf("the check did not pass: %w", err)
		}
	}
	return nil
}

// fail records a failure. A worker may have completed the task itself, and that does not stand without the checks.
func (r *run) fail(ctx context.Context, id string, failure error) {
	r.outcomes[id] = failed
	var found store.Status
	before, err := r.List.SetStatus(ctx, id, store.InProgress, func(now *store.Task) bool {
		found = now.Status
		return now.Is(store.Completed) && len(r.Checks) > 0
	})
	switch {
	case err != nil:
		r.sayf("Failed #%s: %v; %v", id, failure, err)
	case before != nil:
		r.sayf("Failed #%s: %v; its worker marked it completed, so it goes back to in_progress", id, failure)
	default:
		r.sayf("Failed #%s: %v; it stays %s", id, failure, found)
	}
}

// complete marks a task completed, unless its worker put it back.
func (r *run) complete(ctx context.Context, task *store.Task) {
	var found store.Status
	_, err := r.List.SetStatus(ctx, task.ID, store.Completed, func(now *store.Task) bool {
		found = now.Status
		return now.Is(store.InProgress)
	})
	switch {
	case err != nil:
		r.outcomes[task.ID] = failed
		r.sayf("Failed #%s: the command succeeded, but the task cannot be marked completed: %v", task.ID, err)
	case found == store.Pending:
		r.outcomes[task.ID] = putBack
		r.sayf("Failed #%s: its worker put it back; it stays pending", task.ID)
	default:
		r.outcomes[task.ID] = completed
		r.sayf("Completed #%s", task.ID)
		if r.TickPR && task.Kind == store.PRLinked {
			r.tick(ctx, task)
		}
	}
}

// prepare gives a command its task.
func (r *run) prepare(command *exec.Cmd, task *store.Task) *exec.Cmd {
	subject, description := task.RealText()
	prompt := fmt.Sprintf("# Task %s: %s\n\n%s\n", task.ID, subject, description)
	if r.Context != "" {
		prompt += "\n## Context\n\n" + r.Context + "\n"
	}
	command.Env = append(os.Environ(), "HANDOFFLINT_TASK_ID="+task.ID)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(prompt), r.Out, r.Err
	// On an interrupt the command gets some time to tidy up, where the system has a way to ask it.
	command.WaitDelay = 5 * time.Second
	command.Cancel = func() error {
		if command.Process.Signal(syscall.SIGTERM) == nil {
			return nil
		}
		return command.Process.Kill()
	}
	return command
}

// tick only warns on a failure, since the task itself is done.
func (r *run) tick(ctx context.Context, task *store.Task) {
	checkbox, number := task.Checkbox(), task.PullRequest
	if checkbox == "" || !task.Declared {
		r.warnf("#%s has no pr: and checkbox_text: lines, so there is no box to tick", task.ID)
		return
	}
	if !slices.Contains(r.linksOf(ctx, task).own, number) {
		r.warnf("the pull request of #%s is not known to be this repository's, so no box is ticked", task.ID)
		return
	}
	// Two runners that rewrote one description at once would lose a tick.
	if err := r.List.Locked(ctx, fmt.Sprintf(".pr-%d", number), func() error { return r.GitHub.Tick(ctx, number, checkbox) }); err != nil {
		r.warnf("cannot tick the box of #%s in PR #%d: %v", task.ID, number, err)
		return
	}
	r.sayf("Ticked its box in PR #%d", number)
}
