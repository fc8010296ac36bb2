package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"
)

// BenchmarkTaskScaling reports how many times as long 10,000 tasks take as 1,000. Linear work gives 10.
func BenchmarkTaskScaling(b *testing.B) {
	for _, c := range []struct {
		name    string
		ring    bool
		command []string
		code    int
	}{
		{"check/chain", false, []string{"check", "--no-config"}, 0},
		{"check/cycle", true, []string{"check", "--no-config"}, 1},
		{"list/chain", false, []string{"tasks", "list", "--dir"}, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			small, large := writeChain(b, 1_000, c.ring), writeChain(b, 10_000, c.ring)
			// Both sides handle 10,000 tasks, so that a busy machine disturbs them alike.
			measure := func(dir string, runs int) float64 {
				runtime.GC()
				start := time.Now()
				for range runs {
					if code, _, stderr := runApp("", append(c.command, dir)...); code != c.code {
						b.Fatalf("exit code %d: %s", code, stderr)
					}
				}
				return time.Since(start).Seconds() / float64(runs)
			}
			var ratios []float64
			for b.Loop() {
				ratios = append(ratios, measure(large, 1)/measure(small, 10))
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], "ratio")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// writeChain writes tasks that each wait on the one before. In a ring, the first waits on the last.
func writeChain(tb testing.TB, count int, ring bool) string {
	dir := tb.TempDir()
	edge := func(id int) string {
		if !ring && (id < 1 || id > count) {
			return ""
		}
		return fmt.Sprintf(`"%d"`, (id+count-1)%count+1)
	}
	for id := 1; id <= count; id++ {
		text := fmt.Sprintf(`{"id": "%d", "subject": "Migrate shard %[1]d", "description": "Copy its rows, and compare the counts.", "status": "pending", "blocks": [%s], "blockedBy": [%s]}`, id, edge(id+1), edge(id-1))
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(id, ".json")), []byte(text), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}
