// Package mcpserver offers check, resume, list and explain as read-only tools of the Model Context Protocol.
package mcpserver

import (
	"context"
	"encoding/json"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/handofflint/handofflint/engine"
)

// Server answers for the handoffs under one folder.
type Server struct {
	Name, Version string
	Rules         []*engine.Rule
	// Options is where each call starts from. Its workspace is where paths start, and must be set.
	Options engine.Options
	// Root is the absolute folder, without symlinks, that the tools may read and by default search. It holds the workspace.
	Root string
}

const instructions = "Call resume before you pick up a handoff, and check after you write one. " + notice

// Serve speaks the protocol until the input ends.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	server := mcp.NewServer(&mcp.Implementation{Name: s.Name, Version: s.Version}, &mcp.ServerOptions{Instructions: instructions})
	addTool(server, "check", "Find the faults of handoffs: files, folders, or a text that is not saved yet.", s.check)
	addTool(server, "resume", "Say whether a handoff is still current and may be picked up, and what to do first.", s.resume)
	addTool(server, "list", "List the handoffs, with their states and next steps.", s.list)
	addTool(server, "explain", "Explain a rule, with a bad and a good example.", s.explain)
	return server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: keptOpen{out}})
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

// answer is what a tool gives: the command's JSON, and a text for a reader.
type answer struct {
	json json.RawMessage
	text string
}

func addTool[Input any](server *mcp.Server, name, description string, run func(context.Context, Input) (answer, error)) {
	closedWorld := false
	tool := &mcp.Tool{
		Name: name, Description: description,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: &closedWorld},
	}
	// The library's "any" stands for a tool without a schema for its output.
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, input Input) (*mcp.CallToolResult, any, error) {
		given, err := run(ctx, input)
		if err != nil {
			return nil, nil, err
		}
		structured, err := boundJSON(given.json)
		if err != nil {
			return nil, nil, err
		}
		text := &mcp.TextContent{Text: boundText(given.text)}
		return &mcp.CallToolResult{Content: []mcp.Content{text}, StructuredContent: structured}, nil, nil
	})
}
