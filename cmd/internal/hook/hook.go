// Package hook answers the events of coding agents.
package hook

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
)

// Hook answers events with one set of rules and options.
type Hook struct {
	// Context ends the checks and their git processes.
	Context context.Context
	Rules   []*engine.Rule
	Options engine.Options
}

// Answer handles one event.
func (h Hook) Answer(event Event) (Answer, error) {
	var handle func(Hook, Event) (Answer, error)
	switch event.Name {
	case "SessionStart":
		handle = Hook.atStart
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
	return handle(h, event)
}

func (h Hook) afterEdit(event Event) (Answer, error) {
	h.Options.Verify = true
	linter, err := engine.NewLinter(h.Rules, h.Options)
	if err != nil {
		return Answer{}, err
	}
	// A patch also names the files that it moved away.
	files := slices.DeleteFunc(event.written(), func(file string) bool {
		info, err := os.Lstat(linter.Workspace().Abs(file))
		return err != nil || !info.Mode().IsRegular()
	})
	if files, err = Handoffs(linter, files); err != nil || len(files) == 0 {
		return Answer{}, err
	}
	result, err := linter.CheckContext(h.Context, files...)
	if err != nil {
		return Answer{}, err
	}
	switch v := verdictOn(result.Files); {
	case v.failed:
		return v.block(), nil
	case len(v.lines) > 0:
		return Answer{ForModel: &addedContext{event.Name, v.text("The handoff passes; mend these where they are right.")}}, nil
	}
	return Answer{}, nil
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
