package cli

import (
	"github.com/handofflint/handofflint/cmd/internal/mcpserver"
	"github.com/handofflint/handofflint/engine"
)

type mcpCommand struct {
	Stdio  bool        `help:"Speak over standard input and output. Without it, mcp is a path to check." required:""`
	Root   string      `help:"The folder whose handoffs the tools may read." default:"." placeholder:"FOLDER"`
	Config configFlags `embed:""`
}

func (c *mcpCommand) Run(a *app) error {
	workspace, err := engine.NewWorkspace(c.Root)
	if err != nil {
		return err
	}
	options := c.Config.options(a)
	options.Workspace = workspace
	server := mcpserver.Server{Name: "handofflint", Version: engine.Version(), Rules: a.rules, Options: options}
	return server.Serve(a.ctx, a.stdin, a.stdout)
}
