package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestTheServerReachesTheRepositoryFromASubfolder(t *testing.T) {
	root := t.TempDir()
	ruletest.Write(t, root,
		engine.File{Name: "HANDOFF.md", Text: "Goal: Take refunds\n\nNext step: Count the float.\n"},
		engine.File{Name: "till/main.go", Text: "package main\n"})
	ruletest.Git(t, root, "init -q")
	for line, reaches := range map[string]bool{"mcp --stdio": true, "mcp --stdio --root .": false} {
		server := exec.CommandContext(t.Context(), "handofflint", strings.Fields(line)...)
		server.Dir = filepath.Join(root, "till")
		client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
		session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, arguments := range []string{`{}`, `{"paths": ["../HANDOFF.md"]}`} {
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "resume", Arguments: json.RawMessage(arguments)})
			got, _ := json.Marshal(result)
			if err != nil || strings.Contains(string(got), "Count the float") != reaches {
				t.Errorf("%s, %s: %s, %v", line, arguments, got, err)
			}
		}
		if err := session.Close(); err != nil {
			t.Error(err)
		}
	}
}

// Claude Code updates a plugin only when its version changes.
func TestThePluginHasTheVersionOfTheSource(t *testing.T) {
	data, err := os.ReadFile("../../.claude-plugin/handofflint/.claude-plugin/plugin.json")
	if err != nil {
		t.Fatal(err)
	}
	var plugin struct{ Version string }
	if err := json.Unmarshal(data, &plugin); err != nil || plugin.Version != engine.Version() {
		t.Errorf("plugin.json has the version %q, and the source %q (%v)", plugin.Version, engine.Version(), err)
	}
}
