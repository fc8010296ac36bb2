package hook

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
)

func (h Hook) beforeStop(event Event) (Answer, error) {
	linter, err := engine.NewLinter(h.Rules, h.Options)
	if err != nil {
		return Answer{}, err
	}
	result, err := linter.CheckContext(h.Context, h.project())
	if err != nil {
		return Answer{}, err
	}
	// Git is asked only about files with findings, so a clean project starts no process.
	history := repositories{}
	defer history.close()
	var touched []engine.FileResult
	for _, file := range result.Files {
		if file.Counts.Errors+file.Counts.Warnings == 0 {
			continue
		}
		changed, err := history.changed(h.Context, linter.Workspace().Abs(file.File))
		if err != nil {
			return Answer{}, fmt.Errorf("cannot tell whether %s has changed: %w", file.File, err)
		}
		if changed {
			touched = append(touched, file)
		}
	}
	switch v := verdictOn(touched); {
	case v.failed && !event.Continued:
		return v.block(), nil
	case v.failed:
		return Answer{ForUser: v.text("The agent was let go, as a hook has held it back once already.")}, nil
	case len(v.lines) > 0:
		return Answer{ForUser: v.text("The handoff passes.")}, nil
	}
	return Answer{}, nil
}

// repositories holds the open repositories by root, since a project may have nested ones.
type repositories map[string]*repo.Repository

// changed reports whether a file differs from HEAD or is untracked. Committing cannot
// settle an ignored file, or one outside a repository, so there a day without a change does.
func (r repositories) changed(ctx context.Context, file string) (bool, error) {
	path, err := filepath.EvalSymlinks(file)
	if err != nil {
		return false, err
	}
	info, err := os.Stat(path)
	if err != nil || info.IsDir() { // a folder that could not be searched is no work of this turn
		return false, err
	}
	recent := time.Since(info.ModTime()) < 24*time.Hour
	root, ok := repo.Root(filepath.Dir(path))
	if !ok {
		return recent, nil
	}
	if r[root] == nil {
		repository, err := repo.OpenContext(ctx, root, repo.Options{})
		if err != nil {
			return false, err
		}
		r[root] = repository
	}
	name, err := filepath.Rel(root, path)
	if err != nil {
		return false, err
	}
	state, err := r[root].State(filepath.ToSlash(name))
	return state == repo.Modified || state == repo.Untracked || state != repo.Committed && recent, err
}

func (r repositories) close() {
	for _, repository := range r {
		_ = repository.Close() // it was only read
	}
}
