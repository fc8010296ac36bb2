package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

const example = "../../examples/in-progress.json"

func BenchmarkFlagsAgainstEmptyProgram(b *testing.B) {
	compare(b, 500, command(build(b, "."), example, "--preset", "strict"), command(build(b, "../../testdata/bench/empty")))
}

func BenchmarkOneScriptAgainstNone(b *testing.B) {
	binary, with, without := build(b, "."), fill(b, 1, ".json", readAll(b, example)...), fill(b, 1, ".json", readAll(b, example)...)
	ruletest.Write(b, with, engine.File{Name: ".handofflint/rules/owned.star", Text: `summary = "There is an owner"
def check(doc, ctx):
    if not doc.handoff.owner:
        ctx.report(None, "name an owner")
`})
	compare(b, 500, command(binary, with), command(binary, without))
}

func BenchmarkHookAgainstEmptyProgram(b *testing.B) {
	binary, empty, folder := build(b, "."), build(b, "../../testdata/bench/empty"), b.TempDir()
	for _, name := range []string{"main.go", "notes.md"} {
		event := fmt.Sprintf(`{"hook_event_name": "PostToolUse", "cwd": %q, "tool_name": "Edit", "tool_input": {"file_path": %q}}`, folder, filepath.Join(folder, name))
		ruletest.Write(b, folder, engine.File{Name: "event.json", Text: event}, engine.File{Name: name})
		b.Run(name, func(b *testing.B) {
			compare(b, 500, job{args: []string{binary, "hook", "claude"}, stdin: filepath.Join(folder, "event.json")}, command(empty))
		})
	}
}

func Benchmark100000FilesAgainst10000(b *testing.B) {
	binary, text := build(b, "."), readAll(b, example)
	many := command(binary, fill(b, 100_000, ".json", text...))
	compare(b, 7, many, command(binary, fill(b, 10_000, ".json", text...)))
	reportMemory(b, many)
}
