package hook

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
)

// lastLocalCommit marks where a project's own commits stand. Without a mark, all of them may be the agent's.
func lastLocalCommit(ctx context.Context, project string) string {
	repository, err := repo.Open(ctx, project, repo.Options{})
	if err != nil {
		return ""
	}
	defer repository.Close()
	id, _ := repository.LastLocalCommit()
	return id
}

// withoutReceived drops the faulty handoffs that git brought, as a pull does. Where git cannot tell, they stay.
func (h Hook) withoutReceived(files []engine.FileResult, since string) []engine.FileResult {
	received, _ := askGit(h, files, attributedBy, func(repository *repo.Repository, names []string, answers map[string]bool) error {
		names, err := repository.Received(names, since)
		for _, name := range names {
			answers[name] = true
		}
		return err
	})
	return slices.DeleteFunc(files, func(file engine.FileResult) bool { return received[file.File] })
}

// checkUncommitted is for an agent without a note. It answers for every faulty handoff that git shows as changed.
func (h Hook) checkUncommitted(project scope) (checked, error) {
	result, err := h.check(project, verifiedBy)
	if err != nil {
		return checked{}, err
	}
	result.files = slices.DeleteFunc(result.files, func(file engine.FileResult) bool { return !isFaulty(file) })
	states, err := askGit(h, result.files, checkedBy, func(repository *repo.Repository, names []string, answers map[string]repo.State) (err error) {
		for _, name := range names {
			if answers[name], err = repository.State(name); err != nil {
				return fmt.Errorf("cannot tell whether %s has changed: %w", name, err)
			}
		}
		return nil
	})
	if errors.Is(err, errLate) {
		for _, file := range result.files {
			result.unchecked = append(result.unchecked, file.File)
		}
		result.files = nil
		return result, nil
	}
	result.files = slices.DeleteFunc(result.files, func(file engine.FileResult) bool {
		return err != nil || !hasChanged(h.Options.Workspace.Abs(file.File), states[file.File])
	})
	return result, err
}

// hasChanged reports whether a file differs from HEAD or is untracked. Committing cannot
// settle an ignored file, or one outside a repository, so there a day without a change does.
func hasChanged(path string, state repo.State) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() { // a folder that could not be searched is no work of this turn
		return false
	}
	return state == repo.Modified || state == repo.Untracked || state != repo.Committed && time.Since(info.ModTime()) < 24*time.Hour
}

// question fills in an answer for each of a repository's files.
type question[T any] func(repository *repo.Repository, names []string, answers map[string]T) error

// askGit asks about the faulty files only, so a clean project starts no process. A project may have several repositories.
func askGit[T any](h Hook, files []engine.FileResult, limit time.Duration, ask question[T]) (all map[string]T, faults error) {
	// byRoot has the name in the report of each file, under its repository and its name there.
	byRoot := map[string]map[string]string{}
	for _, file := range files {
		path, err := filepath.EvalSymlinks(h.Options.Workspace.Abs(file.File))
		if err != nil || !isFaulty(file) {
			continue
		}
		root, ok := repo.Root(filepath.Dir(path))
		name, err := filepath.Rel(root, path)
		if !ok || err != nil {
			continue
		}
		if byRoot[root] == nil {
			byRoot[root] = map[string]string{}
		}
		byRoot[root][filepath.ToSlash(name)] = file.File
	}
	all = map[string]T{}
	for root, reported := range byRoot {
		answers, err := within(h, limit, func(ctx context.Context) (map[string]T, error) {
			repository, err := repo.Open(ctx, root, repo.Options{})
			if err != nil {
				return nil, err
			}
			defer repository.Close()
			answers := map[string]T{}
			return answers, ask(repository, slices.Sorted(maps.Keys(reported)), answers)
		})
		faults = errors.Join(faults, err)
		for name, answer := range answers {
			all[reported[name]] = answer
		}
	}
	return all, faults
}

func isFaulty(file engine.FileResult) bool {
	return !file.OK || file.Counts.Errors+file.Counts.Warnings > 0
}
