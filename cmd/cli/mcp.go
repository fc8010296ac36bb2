package cli

import (
	"cmp"

	"github.com/handofflint/handofflint/cmd/internal/mcpserver"
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/repo"
)

type mcpCommand struct {
	Stdio  bool        `help:"Speak on standard input and output, as is the default."`
	Root   string      `help:"The folder whose handoffs the tools may read (default: the repository, or else the working folder)." placeholder:"FOLDER"`
	Config configFlags `embed:""`
}

func (c *mcpCommand) Run(a *app) error {
	workspace, err := engine.NewWorkspace(cmp.Or(c.Root, "."))
	if err != nil {
		return err
	}
	options := c.Config.options(a)
	options.Workspace = workspace
	server := mcpserver.Server{Name: a.name, Version: engine.Version(), Rules: a.rules, Options: options, Root: workspace.Root()}
	// An agent that starts in a subfolder hears from its hook of the whole repository's handoffs.
	if root, ok := repo.Root(workspace.Root()); ok && c.Root == "" {
		server.Root = root
	}
	return server.Serve(a.ctx, a.stdin, a.stdout)
}
