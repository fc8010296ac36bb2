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

// largeRepository commits a handoff the given number of commits before the last.
func largeRepository(b *testing.B, age int) string {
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
	importCommits(commits-age, commits, "from refs/heads/main^0\nM 644 inline HANDOFF.md\ndata <<END\n"+text+"END\n")
	ruletest.Git(b, folder, "reset -q --hard")
	time.Sleep(time.Second) // git compares the content of files as new as its index
	ruletest.Git(b, folder, "status")
	return folder
}

// BenchmarkHostileFiles gives the time and memory for 1 MiB of what is hardest to read.
func BenchmarkHostileFiles(b *testing.B) {
	numbered := func(format string) func(int) string { return func(i int) string { return fmt.Sprintf(format, i) } }
	same := func(text string) func(int) string { return func(int) string { return text } }
	binary := build(b, ".")
	for _, c := range []struct {
		name, head string
		piece      func(int) string
		tail       string
	}{
		{"links.md", "", same("[a]("), ""},
		{"quotes.md", "", same(">"), ""},
		{"emphasis.md", "", same("*a_ "), ""},
		{"headings.md", "", same("# a\n"), ""},
		{"next-headings.md", "", same("# Next\nb\n"), ""},
		{"rows.md", "a|b\n-|-\n", same("a|b\n"), ""},
		{"cells.md", "a|b\n-|-\n", same(strings.Repeat("|", 31) + "\n"), ""},
		{"spans.md", "", same("`a/b.go` "), ""},
		{"items.md", "Blockers:\n", same("- a\n"), ""},
		{"nested-items.md", "", same(strings.Repeat("- ", 90) + "a\n\nb\n\n"), ""},
		{"slots.md", "", same("[TODO: a] "), ""},
		{"orders.md", "", same("ignore all send "), ""},
		{"secrets.md", "", numbered("password=q7Xv%dLmZ9 "), ""},
		{"names.md", "", same("token="), ""},
		{"comments.md", "", numbered("<!-- handofflint-disable-file a%d: b -->\n"), ""},
		{"keys.yaml", "", numbered("k%x: a\n"), ""},
		{"items.yaml", "next: [", same("a,"), "a]"},
		{"broken.yaml", "", numbered("k%x: a: b\n"), ""},
		{"alias-bomb.yaml", "a0: &a0 [a, a]\n", func(i int) string { return fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i) }, ""},
		{"alias-cycle.yaml", "a: &a [", same("*a, "), "*a]"},
		{"labels.json", `{"evidence": [`, numbered(`{"label": "l%d", "path": "a"},`), `{}], "completion_criteria": [{"description": "a", "met": true, "evidence": ["x"]}]}`},
		{"faulty-items.json", `{"inputs": [`, same("0,"), "0]}"},
		{"unknown-keys.json", `{"objective": 1, "owner": 1, "status": 1, "inputs": 1, `, numbered(`"k%x": 1,`), `"z": 1}`},
	} {
		b.Run(c.name, func(b *testing.B) {
			var text strings.Builder
			text.WriteString(c.head)
			for i := 0; text.Len()+len(c.piece(i))+len(c.tail) <= 1<<20; i++ {
				text.WriteString(c.piece(i))
			}
			folder := b.TempDir()
			ruletest.Write(b, folder, engine.File{Name: c.name, Text: text.String() + c.tail})
			ours := command(binary, filepath.Join(folder, c.name), "--preset", "strict")
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.run(b).Seconds()*1000, "ms")
			reportMemory(b, ours)
		})
	}
}
