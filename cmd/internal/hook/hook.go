// Package hook answers the events of coding agents.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/report"
)

// Hook answers events with one set of rules and options.
type Hook struct {
	// Context ends the checks and their git processes.
	Context context.Context
	Rules   []*engine.Rule
	Options engine.Options

	deadlines deadlines
}

// Answer handles one event, within ten seconds.
func (h Hook) Answer(event Event) (Answer, error) {
	var handle func(Hook, Event) (Answer, error)
	switch event.Name {
	case "SessionStart":
		handle = Hook.atSessionStart
	case "SubagentStart":
		handle = Hook.atAgentStart
	case "PostToolUse":
		handle = Hook.afterEdit
	case "Stop", "SubagentStop":
		handle = Hook.beforeStop
	default:
		return Answer{}, nil
	}
	workspace, err := engine.NewWorkspace(cmp.Or(event.Folder, "."))
	if err != nil {
		return Answer{}, fmt.Errorf("cannot enter the event's cwd: %w", err)
	}
	h.Options.Workspace = workspace
	if h.deadlines == nil {
		h.deadlines = deadlinesFromNow(h.Context)
	}
	return handle(h, event)
}

// atSessionStart takes the note first: it is quick, and the briefing may use up the time.
func (h Hook) atSessionStart(event Event) (Answer, error) {
	noted, err := h.atAgentStart(event)
	if err != nil {
		return Answer{}, err
	}
	briefing, err := within(h, checkedBy, func(ctx context.Context) (Answer, error) {
		bounded := h
		bounded.Context = ctx
		return bounded.atStart(event)
	})
	if errors.Is(err, errLate) {
		const late = "handofflint ran out of time, and left this project's handoffs unchecked. Run `handofflint resume` before you rely on one."
		briefing, err = Answer{ForUser: late, ForModel: &addedContext{event.Name, late}}, nil
	}
	return briefing.telling(noted.ForUser), err
}

func (h Hook) atAgentStart(event Event) (Answer, error) {
	_, err := within(h, notedBy, func(ctx context.Context) (struct{}, error) { return struct{}{}, h.takeNote(ctx, event) })
	if err == nil {
		return Answer{}, nil
	}
	const maxCause = 300
	return Answer{ForUser: "handofflint could not note how the handoffs stand, so the agent will answer for all that are uncommitted: " +
		prose.Shorten(report.Plain(err.Error()), maxCause)}, nil
}

// Handoffs keeps the files that a search would take, under their shortest names.
func Handoffs(linter *engine.Linter, files []string) ([]string, error) {
	var handoffs []string
	for _, file := range files {
		found, err := linter.Finds(file)
		if err != nil {
			return nil, err
		}
		if found {
			handoffs = append(handoffs, shorten(linter.Workspace(), file))
		}
	}
	return handoffs, nil
}

// shorten names a file from the workspace's root, if it lies inside it.
func shorten(workspace *engine.Workspace, file string) string {
	name, err := filepath.Rel(workspace.Root(), workspace.Abs(file))
	if err != nil || !filepath.IsLocal(name) {
		return file
	}
	return name
}

// project returns the way from the agent's folder to the root of its repository, if it is in one.
func (h Hook) project() string {
	folder := h.Options.Workspace.Root()
	root, ok := repo.Root(folder)
	way, err := filepath.Rel(folder, root)
	if !ok || err != nil {
		return "."
	}
	return way
}
