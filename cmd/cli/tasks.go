package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/handofflint/handofflint/cmd/internal/tasks"
	"github.com/handofflint/handofflint/cmd/internal/tasks/github"
	"github.com/handofflint/handofflint/cmd/internal/tasks/store"
	"github.com/handofflint/handofflint/engine/tree"
)

type tasksCommand struct {
	Dir    string `help:"The folder of the task list." placeholder:"DIR" xor:"list"`
	ListID string `name:"list" help:"The id of a list in Claude Code's folder (default: CLAUDE_CODE_TASK_LIST_ID)." placeholder:"ID" xor:"list"`

	List     tasksListCommand     `cmd:"" help:"Show which tasks are ready, and why the others are not."`
	Sync     tasksSyncCommand     `cmd:"" help:"Find pending tasks that are already done, and complete them."`
	Run      tasksRunCommand      `cmd:"" help:"Hand ready tasks to your own command."`
	Handover tasksHandoverCommand `cmd:"" help:"Compose the next worker's entry prompt."`
}

const exitTasksInterrupted exitCode = 130

// with does some work on the list. An interrupt cancels the work and does not kill it, so that its locks are released.
func (c *tasksCommand) with(a *app, prs string, needsList bool, work func(context.Context, *tasks.Session) error) (err error) {
	session := &tasks.Session{Program: a.name, GitHub: &github.Client{}, Out: a.stdout, Err: a.stderr}
	session.List, err = store.Open(c.Dir, c.ListID, a.rules, a.dialects...)
	goesWithoutList := !needsList && errors.Is(err, store.ErrNoList)
	if err != nil && !goesWithoutList {
		return err
	}
	session.WorkDir, err = os.Getwd()
	if err != nil {
		return err
	}
	if prs != "" {
		session.GitHub, err = github.FromFile(prs)
		if err != nil {
			return err
		}
	}
	if isTerminal(a.stdin) && isTerminal(a.stderr) {
		session.Answers = bufio.NewReader(a.stdin)
	}
	ctx, stop := signal.NotifyContext(a.ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	err = work(ctx, session)
	switch {
	case ctx.Err() != nil:
		a.complain(errors.New("interrupted"))
		return exitTasksInterrupted
	case errors.Is(err, tasks.ErrTaskFailed):
		return exitFindings
	}
	return err
}

type agentFlag struct {
	Agent string `help:"Also take the tasks that this agent owns." placeholder:"NAME"`
}

type prsFlag struct {
	PRs string `name:"prs" help:"Read pull request states from a JSON array of {number, state}, and not from gh." placeholder:"FILE"`
}

type tasksListCommand struct {
	For  agentFlag `embed:""`
	JSON bool      `help:"Print JSON."`
}

func (c *tasksListCommand) Run(a *app, parent *tasksCommand) error {
	return parent.with(a, "", true, func(_ context.Context, session *tasks.Session) error { return session.Show(c.For.Agent, c.JSON) })
}

type tasksSyncCommand struct {
	DryRun bool    `help:"Write nothing."`
	Yes    bool    `help:"Also apply guesses, and change a list of more than 50 tasks, without asking. An unmerged pull request completes nothing."`
	From   prsFlag `embed:""`
	JSON   bool    `help:"Print JSON."`
}

func (c *tasksSyncCommand) Run(a *app, parent *tasksCommand) error {
	return parent.with(a, c.From.PRs, true, func(ctx context.Context, session *tasks.Session) error {
		return session.Sync(ctx, tasks.SyncOptions{DryRun: c.DryRun, Yes: c.Yes, JSON: c.JSON})
	})
}

type tasksRunCommand struct {
	Command []string `arg:"" name:"program" help:"After --, the program and its arguments. It gets the task on standard input."`

	All     bool      `help:"Run every task as it becomes ready, lowest id first, after a pull request sync." xor:"which"`
	ID      string    `help:"Run this task, and do not ask for one." placeholder:"ID" xor:"which"`
	For     agentFlag `embed:""`
	Check   []string  `help:"Complete a task only if this shell command passes after the work. Repeatable." placeholder:"COMMAND" sep:"none"`
	Context string    `help:"Add this text to each task that the command gets." placeholder:"TEXT"`
	TickPR  bool      `name:"tick-pr" help:"Tick a finished task's checkbox in its pull request, through gh."`
	From    prsFlag   `embed:""`
	Yes     bool      `help:"Let the pull request sync change a list of more than 50 tasks without asking."`
}

func (c *tasksRunCommand) Run(a *app, parent *tasksCommand) error {
	return parent.with(a, c.From.PRs, true, func(ctx context.Context, session *tasks.Session) error {
		return session.Run(ctx, tasks.RunOptions{
			Command: c.Command, Checks: c.Check, All: c.All, ID: c.ID,
			Agent: c.For.Agent, Context: c.Context, TickPR: c.TickPR, Yes: c.Yes,
		})
	})
}

type tasksHandoverCommand struct {
	Query string `arg:"" optional:"" help:"Keep only the tasks whose subject holds this text."`

	Include  []string `help:"The parts to include: tasks, context, git, pr. Required without a terminal." placeholder:"PART"`
	Context  string   `help:"The file that holds the context, or - for standard input." placeholder:"FILE"`
	SourceID string   `help:"The session that hands over (default: the list's id)." placeholder:"ID"`
	Save     bool     `help:"Add the handover to the list, as one new task."`
	From     prsFlag  `embed:""`
}

func (c *tasksHandoverCommand) Run(a *app, parent *tasksCommand) error {
	text, err := c.readContext(a)
	if err != nil {
		return fmt.Errorf("cannot read the context: %w", err)
	}
	return parent.with(a, c.From.PRs, false, func(ctx context.Context, session *tasks.Session) error {
		return session.Handover(ctx, tasks.HandoverOptions{Query: c.Query, Include: c.Include, Context: text, SourceID: c.SourceID, Save: c.Save})
	})
}

func (c *tasksHandoverCommand) readContext(a *app) (string, error) {
	source := a.stdin
	if c.Context == "" {
		return "", nil
	} else if c.Context != "-" {
		file, err := os.Open(c.Context)
		if err != nil {
			return "", err
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, tree.MaxBytes+1))
	if err != nil {
		return "", err
	}
	// The reader of handoffs knows the encodings and the size limit, and how to say what is wrong with either.
	file := tree.Parse("context.md", data)
	if file.Fault != nil && file.Root == nil {
		return "", file.Fault
	}
	return file.Text, nil
}
