package tasks

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
)

// RunOptions are the choices of a run.
type RunOptions struct {
	// Command is a program and its arguments.
	Command []string
	// Checks are shell commands that must pass before a task is completed.
	Checks []string
	// With neither All nor ID, the user picks a task.
	All            bool
	ID             string
	Agent, Context string
	TickPR         bool
	// Yes lets the pull request sync change a long list.
	Yes bool
}

// ErrTaskFailed ends a run in which a task failed. The run has already said which.
var ErrTaskFailed = errors.New("a task failed")

// pauseAfter is how many failures in a row suggest that the fault is not in the tasks.
const pauseAfter = 2

type outcome uint8

const (
	untouched outcome = iota // also when another runner was faster
	completed
	failed
	// putBack is a task that its worker made pending again. It is not done, but that is no sign of a broken command.
	putBack
	// settled is a task whose pull request is over, but which the sync did not mark.
	settled
)

type run struct {
	*Session
	RunOptions
	outcomes map[string]outcome
}

// Run hands ready tasks to the user's command.
func (s *Session) Run(ctx context.Context, options RunOptions) error {
	tasks, err := s.List.Read()
	if err != nil {
		return err
	}
	if _, err := exec.LookPath(options.Command[0]); err != nil {
		return fmt.Errorf("cannot run the command: %w", err)
	}
	if slices.ContainsFunc(options.Checks, func(check string) bool { return strings.TrimSpace(check) == "" }) {
		return errors.New("--check is empty, so it would pass whatever was done; give it a command")
	}
	r := &run{Session: s, RunOptions: options, outcomes: map[string]outcome{}}
	if options.All {
		err = r.all(ctx, tasks)
	} else {
		id, refusal := r.choose(ctx, tasks)
		if refusal != nil {
			return refusal
		}
		if id != "" {
			err = r.one(ctx, id)
		}
	}
	if err := errors.Join(err, ctx.Err(), r.summarize()); err != nil {
		return err
	}
	if r.count(failed, putBack) > 0 {
		return ErrTaskFailed
	}
	return nil
}

func (r *run) isReady(tasks store.Tasks, task *store.Task) bool {
	return r.outcomes[task.ID] == untouched && tasks.Obstacle(task, r.Agent) == ""
}

// all reads the list again after each task, as a worker may have added or changed others.
func (r *run) all(ctx context.Context, tasks store.Tasks) error {
	r.syncPullRequests(ctx, tasks)
	failuresInARow := 0
	for ctx.Err() == nil {
		tasks, err := r.List.Read()
		next := slices.IndexFunc(tasks, func(task *store.Task) bool { return r.isReady(tasks, task) })
		if next < 0 {
			return err
		}
		if failuresInARow >= pauseAfter {
			if !r.confirm(ctx, "Two tasks in a row failed. Go on?") {
				r.warnf("stopped after two failures in a row")
				return nil
			}
			failuresInARow = 0
		}
		id := tasks[next].ID
		if err := r.attempt(ctx, id); err != nil {
			return err
		}
		switch r.outcomes[id] {
		case completed:
			failuresInARow = 0
		case failed:
			failuresInARow++
		}
	}
	return nil
}

func (r *run) one(ctx context.Context, id string) error {
	err := r.attempt(ctx, id)
	if err == nil && r.outcomes[id] == untouched {
		r.sayf("#%s is no longer ready, so it was not run.", id)
	}
	return err
}

// syncPullRequests acts on no guess: a task such as "Fix what PR #7 broke" is still to be run.
func (r *run) syncPullRequests(ctx context.Context, tasks store.Tasks) {
	declared := slices.DeleteFunc(slices.Clone(tasks), func(task *store.Task) bool { return !task.Declared })
	judgements := r.judge(ctx, declared)
	done := slices.DeleteFunc(slices.Clone(judgements), func(j *judgement) bool { return !j.certain })
	if err := r.apply(ctx, done, len(tasks), r.Yes); err != nil && ctx.Err() == nil {
		r.warnf("%v", err)
	}
	for _, j := range judgements {
		switch {
		case j.Applied:
			r.sayf("Synced %s: %s; marked completed", title(j.task), j.Evidence)
		case j.certain:
			r.outcomes[j.ID] = settled
		case j.Verdict == uncertain && ctx.Err() == nil:
			r.warnf("#%s: %s", j.ID, j.Evidence)
		}
	}
}

// choose returns the id of the one task to run, or nothing.
func (r *run) choose(ctx context.Context, tasks store.Tasks) (string, error) {
	if r.ID != "" {
		return r.ID, r.refuse(tasks, r.ID)
	}
	var menu page
	for _, task := range tasks {
		if r.isReady(tasks, task) {
			menu.linef("  %s", title(task))
		}
	}
	if menu.Len() == 0 {
		r.sayf("No task is ready.")
		return "", nil
	}
	if r.Answers == nil {
		return "", errors.New("there is no terminal to pick a task on; pass --all, or --id ID for one task")
	}
	fmt.Fprint(r.Err, "Ready\n", menu.String())
	for {
		id := strings.TrimPrefix(r.ask(ctx, "Run which task? Type its id, or nothing to cancel:"), "#")
		err := r.refuse(tasks, id)
		if id == "" || err == nil {
			return id, nil
		}
		r.warnf("%v", err)
	}
}

func (r *run) refuse(tasks store.Tasks, id string) error {
	task := tasks.Find(id)
	if task == nil {
		return fmt.Errorf("the list has no task %q", id)
	}
	if reason := tasks.Obstacle(task, r.Agent); reason != "" {
		return fmt.Errorf("task %s is not ready: it is %s", id, reason)
	}
	return nil
}

func (r *run) count(wanted ...outcome) (count int) {
	for _, got := range r.outcomes {
		if slices.Contains(wanted, got) {
			count++
		}
	}
	return count
}

func (r *run) summarize() error {
	tasks, err := r.List.Read()
	var out page
	skipped, remaining := 0, 0
	for _, task := range tasks {
		reason := task.Barred(r.Agent)
		if r.outcomes[task.ID] == settled {
			reason = "its pull request is no longer open"
		}
		if task.Is(store.Completed) || r.outcomes[task.ID] == failed || r.outcomes[task.ID] == putBack {
			continue
		}
		if reason == "" {
			remaining++
			continue
		}
		skipped++
		if r.All {
			out.linef("Skipped %s (%s)", title(task), reason)
		}
	}
	out.linef("%d completed, %d failed, %d skipped, %d remaining.", r.count(completed), r.count(failed, putBack), skipped, remaining)
	return errors.Join(err, r.print(&out))
}
