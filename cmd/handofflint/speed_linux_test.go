package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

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

func BenchmarkVerifyRecentAgainstGitStatus(b *testing.B) { compareVerify(b, build(b, "."), 10) }

// compareVerify checks 50 claims among 10,000 files and 5,000 commits.
func compareVerify(b *testing.B, binary string, age int) {
	folder := largeRepository(b, age)
	ours := job{folder: folder, args: []string{binary, "HANDOFF.md", "--verify"}}
	compare(b, 21, ours, job{folder: folder, args: []string{"git", "status"}})
}

// largeRepository commits HANDOFF.md, and its copies, the given number of commits before the last.
func largeRepository(b *testing.B, age int, copies ...string) string {
	b.Helper()
	const files, commits = 10_000, 5000
	name := func(i int) string { return fmt.Sprintf("src/p%d/q%d/file%d.go", i%20, i%500, i) }
	folder := b.TempDir()
	ruletest.Git(b, folder, "init -q -b main")
	importCommits := func(from, to int, first string) {
		var stream strings.Builder
		for i := from; i < to; i++ {
			fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\ndata 6\nchange\n", 1_700_000_000+60*i)
			if i == from {
				stream.WriteString(first)
			}
			fmt.Fprintf(&stream, "M 644 inline %s\ndata <<END\n// %d\nEND\n", name(i*7%files), i)
		}
		process := exec.Command("git", "fast-import", "--quiet")
		process.Dir, process.Stdin = folder, strings.NewReader(stream.String())
		if out, err := process.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
	}
	var all strings.Builder
	for i := range files {
		fmt.Fprintf(&all, "M 644 inline %s\ndata <<END\n// first %d\nEND\n", name(i), i)
	}
	importCommits(0, commits-age, all.String())
	text := "Branch: main\n\nNext: review these\n\n- `src/gone.go`\n"
	for id := range strings.FieldsSeq(ruletest.Git(b, folder, "rev-list -10 main")) {
		text += "- commit " + id[:10] + "\n"
	}
	for i := range 38 {
		text += "- `" + name(i*250) + ":1`\n"
	}
	var handoffs strings.Builder
	for _, file := range append(copies, "HANDOFF.md") {
		fmt.Fprintf(&handoffs, "M 644 inline %s\ndata <<END\n%sEND\n", file, text)
	}
	importCommits(commits-age, commits, "from refs/heads/main^0\n"+handoffs.String())
	ruletest.Git(b, folder, "reset -q --hard")
	time.Sleep(time.Second) // git compares the content of files as new as its index
	ruletest.Git(b, folder, "status")
	return folder
}
