// Package hook answers the events of coding agents.
package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/cmd/internal/workdir"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
)

// Hook answers events with one set of rules and options.
type Hook struct {
	Rules   []*engine.Rule
	Options engine.Options
}

// Answer handles one event. It changes the working folder to the agent's project.
func (h Hook) Answer(event Event) (Answer, error) {
	var handle func(Event) (Answer, error)
	switch event.Name {
	case "SessionStart":
		handle = h.atStart
	case "PostToolUse":
		handle = h.afterEdit
	case "Stop", "SubagentStop":
		handle = h.beforeStop
	default:
		return Answer{}, nil
	}
	if event.Folder != "" {
		if err := os.Chdir(event.Folder); err != nil {
			return Answer{}, fmt.Errorf("cannot enter the event's cwd: %w", err)
		}
	}
	return handle(event)
}

func (h Hook) afterEdit(event Event) (Answer, error) {
	h.Options.Verify = true
	linter, err := engine.NewLinter(h.Rules, h.Options)
	if err != nil {
		return Answer{}, err
	}
	// A patch also names the files that it moved away.
	files := slices.DeleteFunc(event.written(), func(file string) bool {
		info, err := os.Lstat(file)
		return err != nil || !info.Mode().IsRegular()
	})
	if files, err = Handoffs(linter, files); err != nil || len(files) == 0 {
		return Answer{}, err
	}
	result, err := linter.Check(files...)
	if err != nil {
		return Answer{}, err
	}
	switch v := verdictOn(result.Files); {
	case v.failed:
		return v.block(), nil
	case len(v.lines) > 0:
		return Answer{ForModel: &context{event.Name, v.text("The handoff passes; mend these where they are right.")}}, nil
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
			handoffs = append(handoffs, workdir.Shorten(file))
		}
	}
	return handoffs, nil
}

// project returns the way from the working folder to the root of its repository, if it is in one.
func project() string {
	folder, err := realPath(".")
	if root, ok := repo.Root(folder); ok && err == nil {
		if way, err := filepath.Rel(folder, root); err == nil {
			return way
		}
	}
	return "."
}

func realPath(path string) (string, error) {
	folder, err := os.Getwd()
	if err != nil {
		return "", err
	}
	// Join would take ".." back over a symlink.
	return filepath.EvalSymlinks(folder + string(filepath.Separator) + path)
}
