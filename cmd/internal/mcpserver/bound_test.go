package mcpserver

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestALongResultIsCutAndSaysSo(t *testing.T) {
	const count = 400
	files := map[string]string{"root/handoffs/zz.json": "{"}
	var paths []string
	for i := range count - 1 {
		name := fmt.Sprintf("handoffs/till-%d.md", i)
		files["root/"+name] = "---\ngoal: close #12\n---\n" + sound
		paths = append(paths, name)
	}
	session, _ := connect(t, files)
	paths = append(paths, "handoffs/zz.json")
	for tool, list := range map[string]string{"check": "files", "list": "handoffs", "resume": "handoffs"} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: pathsInput{paths}})
		must(t, err)
		data, err := json.Marshal(result.StructuredContent)
		must(t, err)
		var got struct {
			Notice          string
			LeftOut         map[string]int `json:"left_out"`
			Files, Handoffs []json.RawMessage
		}
		must(t, json.Unmarshal(data, &got))
		kept := len(got.Files) + len(got.Handoffs)
		if len(data) > mostBytes || kept == 0 || kept+got.LeftOut[list] != count || !strings.Contains(got.Notice, "cut short") {
			t.Errorf("%s: %d bytes, %d kept, left out %v, notice %q", tool, len(data), kept, got.LeftOut, got.Notice)
		}
		if tool != "list" && !strings.Contains(string(data), "input_error") {
			t.Errorf("%s left out the only error", tool)
		}
		if text := result.Content[0].(*mcp.TextContent).Text; !strings.Contains(text, "lines left out") || !strings.Contains(text, notice) {
			t.Errorf("%s: %s", tool, text)
		}
	}
}

func TestAShortResultOnlyGainsTheNotice(t *testing.T) {
	got, err := boundJSON([]byte(`{"issues": [{"severity": "note"}, {"severity": "error"}]}`))
	if want := `{"issues":[{"severity":"note"},{"severity":"error"}],"notice":"` + notice + `"}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestOneLongTextIsBoundedToo(t *testing.T) {
	long := strings.Repeat("长", mostBytes)
	got, err := boundJSON([]byte(`{"explanation": "` + long + `"}`))
	if err != nil || len(got) > mostBytes || len(boundText(long)) > mostBytes {
		t.Errorf("got %d and %d bytes, %v", len(got), len(boundText(long)), err)
	}
}
