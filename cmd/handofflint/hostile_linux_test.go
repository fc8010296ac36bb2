package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// reading is a command that reads a handoff. A server is sent the input, and its answer holds the awaited text.
type reading struct {
	name, args     string
	input, awaited string
}

func readings(folder, name, text string) []reading {
	path := filepath.Join(folder, name)
	const (
		edited  = `{"hook_event_name": "PostToolUse", "cwd": %q, "tool_name": "Write", "tool_input": {"file_path": %q}}`
		started = `{"hook_event_name": "SessionStart", "cwd": %q, "source": "startup"}`
		call    = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"check","arguments":{"paths":[%q],"verify":true}}}
`
		initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`
		opened     = `{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":%q,"version":1,"text":%s}}}`
	)
	quoted, _ := json.Marshal(text) // a string always encodes
	return []reading{
		{name: "check", args: name + " --preset strict"},
		{name: "verify", args: name + " --verify"},
		{name: "html", args: name + " --preset strict --format html"},
		{name: "previous", args: name + " --previous .git/" + name},
		{name: "show", args: "show --verbose " + name},
		{name: "resume", args: "resume " + name},
		{name: "list", args: "list " + name},
		{name: "edit-hook", args: "hook claude", input: fmt.Sprintf(edited, folder, path)},
		{name: "start-hook", args: "hook claude", input: fmt.Sprintf(started, folder)},
		{name: "mcp", args: "mcp --stdio", input: fmt.Sprintf(call, name), awaited: `"id":2,"result"`},
		{name: "lsp", args: "lsp --stdio", input: framed(initialize) + framed(fmt.Sprintf(opened, uri.File(path), quoted)), awaited: "publishDiagnostics"},
	}
}

func framed(message string) string {
	return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(message), message)
}

// BenchmarkHostileFiles gives the CPU time and the memory for 1 MiB of what is hardest to read, under each command.
func BenchmarkHostileFiles(b *testing.B) {
	binary, peak := build(b, "."), build(b, "../../testdata/bench/peak")
	for _, shape := range hostileShapes() {
		b.Run(shape.name, func(b *testing.B) {
			name, text := "HANDOFF"+filepath.Ext(shape.name), shape.text()
			folder := repositoryWith(b, name, text)
			for _, r := range readings(folder, name, text) {
				b.Run(r.name, func(b *testing.B) {
					used := usageOf(b, peak, job{folder: folder, args: append([]string{binary}, strings.Fields(r.args)...)}, r.input, r.awaited)
					if used.exitCode < 0 {
						b.Fatal("a signal ended it")
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(used.cpuSeconds*1000, "cpu-ms")
					b.ReportMetric(used.megabytes, "peak-MB")
					b.ReportMetric(float64(used.exitCode), "exit-code")
				})
			}
		})
	}
}

// repositoryWith commits a handoff, and then work that is like its steps. An earlier version, with other words,
// lies in .git, where no search finds it.
func repositoryWith(b *testing.B, name, text string) string {
	folder := b.TempDir()
	ruletest.Write(b, folder, engine.File{Name: name, Text: text})
	ruletest.Git(b, folder, "init -q -b main", "add -A", "commit -q -m start")
	ruletest.Write(b, folder, engine.File{Name: "src/importer.go", Text: "package src\n"})
	ruletest.Git(b, folder, "add -A", "commit -q -m Fix-the-importer")
	earlier := strings.NewReplacer("Fix", "Cut", "fix", "cut", "key", "box", "Feed", "Disk", " a", " b").Replace(text)
	ruletest.Write(b, folder, engine.File{Name: ".git/" + name, Text: earlier})
	return folder
}
