package cli

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// BenchmarkRecordScaling reports how many times as long 3,000 records in a repository take as 300. Linear work gives 10.
func BenchmarkRecordScaling(b *testing.B) {
	small, large := commitRecords(b, 300), commitRecords(b, 3_000)
	for _, c := range []struct {
		name    string
		command []string
	}{
		{"list", []string{"list"}},
		{"verify", []string{"check", "--verify"}},
		{"resume", []string{"resume"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			// Both sides handle 3,000 records, so that a busy machine disturbs them alike.
			measure := func(dir string, runs int) float64 {
				runtime.GC()
				start := time.Now()
				for range runs {
					if code, stdout, stderr := runApp("", append(c.command, "--no-config", dir)...); code != 0 {
						b.Fatalf("exit code %d: %.1000s%s", code, stdout, stderr)
					}
				}
				return time.Since(start).Seconds() / float64(runs)
			}
			var ratios []float64
			for b.Loop() {
				before, long, after := measure(small, 5), measure(large, 1), measure(small, 5)
				ratios = append(ratios, 2*long/(before+after))
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], "ratio")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// commitRecords makes a repository whose records came in two large commits, with work between them. Only the first record is active.
func commitRecords(tb testing.TB, count int) string {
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
	dir := tb.TempDir()
	ruletest.Git(tb, dir, "init -q")
	commit := func(subject string, files ...engine.File) {
		ruletest.Write(tb, dir, files...)
		ruletest.Git(tb, dir, "add .", "commit -qm "+subject)
	}
	commit("start", engine.File{Name: "copy.go", Text: "package shard\n"})
	commit("records", files[:count/2]...)
	commit("throttle", engine.File{Name: "limit.go", Text: "package shard\n"})
	commit("more-records", files[count/2:]...)
	return dir
}
