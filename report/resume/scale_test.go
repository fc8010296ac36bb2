package resume

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

// folderOf writes records that load the rules across a folder: half form one
// chain of successors, and the active half all share one reference.
func folderOf(b *testing.B, count int) string {
	name := func(i int) string { return fmt.Sprintf("handoff-2026-03-09-work-%d.md", i) }
	folder := b.TempDir()
	for i := range count {
		status := "active\nreference: BILL-7"
		if i < count/2 {
			status = "superseded\nsuperseded: 2026-03-10 08:30\nsuperseded_by: " + name(i+1)
		}
		ruletest.Write(b, folder, engine.File{Name: name(i), Text: fmt.Sprintf("---\ntype: handoff\nstatus: %s\ncreated: 2026-03-09 14:00\nupdated: 2026-03-10 08:30\n---\n\n"+
			"# Handoff — Work\n\n## Context and goal\n\nMove export %d to the queue.\n\n## Current state\n\nIt runs on staging.\n\n"+
			"## Evidence and relevant files\n\n- 14 tests pass\n\n## Next action\n\nReplay Monday's export.\n", status, i)})
	}
	return folder
}

// BenchmarkTenfoldRecords reports how many times as long 10,000 records in one folder take as 1,000.
func BenchmarkTenfoldRecords(b *testing.B) {
	small, large := folderOf(b, 1_000), folderOf(b, 10_000)
	for _, command := range []struct {
		name string
		run  func(folder string) (int, error)
	}{
		{"check", func(folder string) (int, error) {
			linter, _ := engine.NewLinter(rules.All(), engine.Options{})
			report, err := linter.Check(folder)
			return len(report.Files), err
		}},
		{"list", func(folder string) (int, error) {
			entries, err := List(b.Context(), rules.All(), engine.Options{}, folder)
			return len(entries), err
		}},
		{"resume", func(folder string) (int, error) {
			verdicts, err := Assess(b.Context(), rules.All(), engine.Options{}, folder)
			return len(verdicts), err
		}},
	} {
		b.Run(command.name, func(b *testing.B) {
			timed := func(folder string, want int) float64 {
				runtime.GC()
				start := time.Now()
				if got, err := command.run(folder); err != nil || got != want {
					b.Fatalf("got %d records and %v, want %d", got, err, want)
				}
				return time.Since(start).Seconds()
			}
			var few, many float64
			for b.Loop() {
				few, many = few+timed(small, 1_000), many+timed(large, 10_000)
			}
			b.ReportMetric(many/few, "ratio")
		})
	}
}
