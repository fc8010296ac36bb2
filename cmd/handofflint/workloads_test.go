package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

const sourceFiles = 10_000

// spreadAges returns so many ages, in even steps from the oldest down to none.
func spreadAges(count, oldest int) []int {
	ages := make([]int, count)
	for i := range ages {
		ages[i] = oldest * (count - 1 - i) / (count - 1)
	}
	return ages
}

// largeRepository has 10,000 files. For each age, oldest first, a handoff is committed so many commits before the last.
func largeRepository(b *testing.B, commits int, ages ...int) string {
	b.Helper()
	folder := b.TempDir()
	ruletest.Git(b, folder, "init -q -b main")
	var first strings.Builder
	for i := range sourceFiles {
		first.WriteString(fileChange(sourceName(i), fmt.Sprintf("// first %d\n", i)))
	}
	from, extra := 0, first.String()
	for i, age := range ages {
		if to := commits - age - 1; to > from {
			importCommits(b, folder, from, to, extra)
			from, extra = to, "from refs/heads/main^0\n"
		}
		cited := strings.Fields(ruletest.Git(b, folder, "rev-list -10 main"))
		extra += fileChange(handoffName(i), handoffText(i, cited))
	}
	importCommits(b, folder, from, commits, extra)
	ruletest.Git(b, folder, "reset -q --hard")
	ruletest.Git(b, folder, "repack -adq")
	time.Sleep(time.Second) // git compares the content of files as new as its index
	ruletest.Git(b, folder, "status")
	return folder
}

// importCommits adds commits that change one file each. The first also does what extra says.
func importCommits(b *testing.B, folder string, from, to int, extra string) {
	b.Helper()
	var stream strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\n", 1_700_000_000+60*i)
		fmt.Fprintf(&stream, "data <<END\nRework the %s\n\nThe %s was too slow.\nEND\n", topic(i), topic(i+1))
		if i == from {
			stream.WriteString(extra)
		}
		stream.WriteString(fileChange(sourceName(i*7), fmt.Sprintf("// %d\n", i)))
	}
	process := exec.Command("git", "fast-import", "--quiet")
	process.Dir, process.Stdin = folder, strings.NewReader(stream.String())
	if out, err := process.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
}

func fileChange(name, text string) string {
	return fmt.Sprintf("M 644 inline %s\ndata <<END\n%sEND\n", name, text)
}

func sourceName(i int) string {
	i %= sourceFiles
	return fmt.Sprintf("src/p%d/q%d/file%d.go", i%20, i%500, i)
}

func handoffName(i int) string { return fmt.Sprintf("handoffs/work-%02d.md", i) }

// handoffText makes 50 claims: a branch, a missing file, ten commits, and lines in 38 files that no other handoff cites.
func handoffText(number int, commits []string) string {
	lines := []string{"Branch: main", "", "Next: finish the " + topic(number*37), "", "## Files", "", "- `src/gone.go`"}
	for _, id := range commits {
		lines = append(lines, "- commit "+id[:10])
	}
	for i := range 38 {
		lines = append(lines, "- `"+sourceName(i*251+number)+":1`")
	}
	return strings.Join(lines, "\n") + "\n"
}

// topic gives subjects and steps words of their own, some of which they share.
func topic(i int) string {
	kinds := []string{"invoice", "seat", "login", "report", "cart", "tariff", "voucher", "ledger", "route", "locale", "badge"}
	parts := []string{"parser", "cache", "export", "form", "queue", "index", "schema"}
	return kinds[i%len(kinds)] + " " + parts[i%len(parts)]
}

// fill returns a new folder of handoffs that repeats the texts up to the count.
func fill(b *testing.B, count int, extension string, texts ...string) string {
	b.Helper()
	folder := filepath.Join(b.TempDir(), "handoffs")
	for i := range count {
		ruletest.Write(b, folder, engine.File{Name: fmt.Sprintf("work-%06d%s", i, extension), Text: texts[i%len(texts)]})
	}
	return folder
}

func readAll(b *testing.B, pattern string) (texts []string) {
	b.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		b.Fatalf("nothing fits %s: %v", pattern, err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			b.Fatal(err)
		}
		texts = append(texts, string(data))
	}
	return texts
}

// commitRecords makes a repository whose records came in two large commits, with work between them. Only the first record is active.
func commitRecords(b *testing.B, count int) string {
	const record = "---\ntype: handoff\nstatus: %s\ncreated: 2026-03-09 14:00\nupdated: 2026-03-10 08:30\n" +
		"topic: Shard %[2]d\nreference: DB-%[2]d\ntags: [handoff]\n---\n\n# Handoff — Shard %[2]d\n\n" +
		"## Context and goal\n\nMove shard %[2]d to the new cluster.\n\n## Current state\n\nThe copier is in `copy.go`.\n\n" +
		"## Evidence and relevant files\n\n- `go test ./...`: 14 passed\n\n## Next action\n\n%s\n"
	var files []engine.File
	for i := range count {
		status, next := "completed\ncompleted: 2026-03-10 08:30", "None."
		if i == 0 {
			status, next = "active", "Compare the row counts of both clusters."
		}
		files = append(files, engine.File{
			Name: fmt.Sprintf("docs/handoffs/handoff-2026-03-09-shard-%d.md", i), Text: fmt.Sprintf(record, status, i, next),
		})
	}
	dir := b.TempDir()
	ruletest.Git(b, dir, "init -q")
	commit := func(subject string, files ...engine.File) {
		ruletest.Write(b, dir, files...)
		ruletest.Git(b, dir, "add .", "commit -qm "+subject)
	}
	commit("start", engine.File{Name: "copy.go", Text: "package shard\n"})
	commit("records", files[:count/2]...)
	commit("throttle", engine.File{Name: "limit.go", Text: "package shard\n"})
	commit("more-records", files[count/2:]...)
	return dir
}
