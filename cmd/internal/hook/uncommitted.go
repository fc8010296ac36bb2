package hook

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
)

// checkUncommitted is for an agent without a note. It answers for every handoff that git shows as changed.
func (h Hook) checkUncommitted(project scope) (checked, error) {
	result, err := h.check(project, verifiedBy)
	if err != nil {
		return checked{}, err
	}
	// Git is asked only about files with findings, so a clean project starts no process.
	faulty := slices.DeleteFunc(result.files, func(file engine.FileResult) bool { return !isFaulty(file) })
	result.files, err = within(h, checkedBy, func(ctx context.Context) ([]engine.FileResult, error) { return h.uncommitted(ctx, faulty) })
	if !errors.Is(err, errLate) {
		return result, err
	}
	for _, file := range faulty {
		result.unchecked = append(result.unchecked, file.File)
	}
	return result, nil
}

func (h Hook) uncommitted(ctx context.Context, files []engine.FileResult) ([]engine.FileResult, error) {
	history := repositories{}
	defer history.close()
	var touched []engine.FileResult
	for _, file := range files {
		changed, err := history.changed(ctx, h.Options.Workspace.Abs(file.File))
		if err != nil {
			return nil, fmt.Errorf("cannot tell whether %s has changed: %w", file.File, err)
		}
		if changed {
			touched = append(touched, file)
		}
	}
	return touched, nil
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
		repository, err := repo.Open(ctx, root, repo.Options{})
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
