package tasks

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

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
	command := r.command(ctx, task)
	if err := command.Start(); err != nil {
		// Nothing ran, so the task goes back for somebody else.
		_, undo := r.List.SetStatus(ctx, id, store.Pending, func(now *store.Task) bool { return now.Is(store.InProgress) })
		return errors.Join(fmt.Errorf("cannot run the command: %w", err), undo)
	}
	if err = command.Wait(); errors.Is(err, exec.ErrWaitDelay) {
		err = nil // it succeeded, and left a process of its own behind
	}
	if err != nil {
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		r.outcomes[id] = failed
		r.sayf("Failed #%s: %v; it stays in_progress", id, err)
		return nil
	}
	if _, err := r.List.SetStatus(ctx, id, store.Completed, func(now *store.Task) bool { return !now.Is(store.Completed) }); err != nil {
		r.outcomes[id] = failed
		r.sayf("Failed #%s: the command succeeded, but the task cannot be marked completed: %v", id, err)
		return nil
	}
	r.outcomes[id] = completed
	r.sayf("Completed #%s", id)
	if r.TickPR && task.Kind == store.PRLinked {
		r.tick(ctx, task)
	}
	return nil
}

func (r *run) command(ctx context.Context, task *store.Task) *exec.Cmd {
	subject, description := task.RealText()
	prompt := fmt.Sprintf("# Task %s: %s\n\n%s\n", task.ID, subject, description)
	if r.Context != "" {
		prompt += "\n## Context\n\n" + r.Context + "\n"
	}
	command := exec.CommandContext(ctx, r.Command[0], r.Command[1:]...)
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
	if checkbox == "" || number == 0 {
		r.warnf("#%s has no pr: and checkbox_text: lines, so there is no box to tick", task.ID)
		return
	}
	// Two runners that rewrote one description at once would lose a tick.
	if err := r.List.Locked(ctx, fmt.Sprintf(".pr-%d", number), func() error { return r.GitHub.Tick(ctx, number, checkbox) }); err != nil {
		r.warnf("cannot tick the box of #%s in PR #%d: %v", task.ID, number, err)
		return
	}
	r.sayf("Ticked its box in PR #%d", number)
}
