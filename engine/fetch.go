package engine

import (
	"context"

	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/internal/project"
)

// Fetch brings the pinned policies that a check of the paths would need into the user's cache, and names
// those that were not there. It runs git, and is the only function here that may use the network.
// One that fails does not stop the others.
func Fetch(ctx context.Context, options Options, paths ...string) (fetched []string, err error) {
	// A linter with the whole options would load the configuration, which cannot be done yet.
	linter, err := NewLinter(nil, Options{Workspace: options.Workspace, Dialects: options.Dialects})
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	loader := &project.Loader{Builtin: linter.loader.Builtin, FindConfig: options.FindConfig, ConfigFile: options.ConfigFile}
	return find.Fetch(linter.Workspace().files.View(ctx), loader, paths)
}
