package hook

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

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
	// byRoot has the name in the report of each faulty file, under its repository and its name there.
	byRoot := map[string]map[string]string{}
	for _, file := range files {
		path := realPath(h.Options.Workspace.Abs(file.File))
		root, ok := repo.Root(filepath.Dir(path))
		name, err := filepath.Rel(root, path)
		if !ok || err != nil || !isFaulty(file) {
			continue
		}
		if byRoot[root] == nil {
			byRoot[root] = map[string]string{}
		}
		byRoot[root][filepath.ToSlash(name)] = file.File
	}
	received := map[string]bool{}
	for root, reported := range byRoot {
		names, _ := within(h, attributedBy, func(ctx context.Context) ([]string, error) {
			repository, err := repo.Open(ctx, root, repo.Options{})
			if err != nil {
				return nil, err
			}
			defer repository.Close()
			return repository.Received(slices.Sorted(maps.Keys(reported)), since)
		})
		for _, name := range names {
			received[reported[name]] = true
		}
	}
	return slices.DeleteFunc(files, func(file engine.FileResult) bool { return received[file.File] })
}

func isFaulty(file engine.FileResult) bool {
	return !file.OK || file.Counts.Errors+file.Counts.Warnings > 0
}
