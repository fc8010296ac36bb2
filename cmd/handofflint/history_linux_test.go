package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine/ruletest"
)

const sourceFiles = 10_000

func BenchmarkVerifyRecentAgainstGitStatus(b *testing.B) {
	folder := largeRepository(b, 5000, 10)
	compareWithStatus(b, folder, build(b, "."), handoffName(0), "--verify")
}

// BenchmarkLongHistory resumes in 100,000 commits: once from their start, and once from near their end.
func BenchmarkLongHistory(b *testing.B) {
	binary, folder := build(b, "."), largeRepository(b, 100_000, 99_000, 3)
	for i, name := range []string{"Old", "Recent"} {
		b.Run(name, func(b *testing.B) {
			ours := job{folder: folder, args: []string{binary, "resume", handoffName(i)}}
			compare(b, 3, ours, job{folder: folder, args: []string{"git", "log", "--oneline"}})
			reportMemory(b, ours)
		})
	}
}

func compareWithStatus(b *testing.B, folder string, args ...string) {
	b.Helper()
	compare(b, 21, job{folder: folder, args: args}, job{folder: folder, args: []string{"git", "status"}})
}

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
