package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

// job is a command line to time, with the folder that it runs in and its input.
type job struct {
	folder string
	args   []string
	stdin  string
}

func command(args ...string) job { return job{args: args} }

// run returns the wall time. Exit code 1 is a result like any other.
func (j job) run(b *testing.B) time.Duration {
	b.Helper()
	process := exec.Command(j.args[0], j.args[1:]...)
	// A file, as grep stops at the first match when it writes to /dev/null.
	out, err := os.OpenFile(filepath.Join(os.TempDir(), fmt.Sprint("handofflint-bench-", os.Getpid())), os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		b.Fatal(err)
	}
	defer os.Remove(out.Name())
	defer out.Close()
	if process.Dir, process.Stdout = j.folder, out; j.stdin != "" {
		input, err := os.Open(j.stdin)
		if err != nil {
			b.Fatal(err)
		}
		defer input.Close()
		process.Stdin = input
	}
	start := time.Now()
	err = process.Run()
	took := time.Since(start)
	if err != nil && (process.ProcessState == nil || process.ProcessState.ExitCode() != 1) {
		b.Fatalf("%q: %v", j.args, err)
	}
	return took
}

// compare runs two jobs in turn, so that both meet the same load, and reports the ratio of their medians.
func compare(b *testing.B, rounds int, ours, theirs job) {
	b.Helper()
	var times [2][]time.Duration
	ours.run(b)
	theirs.run(b)
	for range rounds {
		times[0], times[1] = append(times[0], ours.run(b)), append(times[1], theirs.run(b))
	}
	median := func(list []time.Duration) float64 {
		return slices.Sorted(slices.Values(list))[rounds/2].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[0])/median(times[1]), "ratio")
	b.ReportMetric(median(times[0]), "ours-ms")
	b.ReportMetric(median(times[1]), "theirs-ms")
}

// reportMemory goes through a small parent, because a child's peak starts at its parent's size.
func reportMemory(b *testing.B, j job) {
	b.Helper()
	out, err := exec.Command(build(b, "../../testdata/bench/peak"), j.args...).Output()
	kilobytes, parseErr := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	if err != nil || parseErr != nil {
		b.Fatal(err, parseErr)
	}
	b.ReportMetric(kilobytes/1024, "peak-MB")
}

// build compiles a program as the release does.
func build(b *testing.B, source string) string {
	b.Helper()
	binary := filepath.Join(b.TempDir(), "program")
	compiler := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, source)
	compiler.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := compiler.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return binary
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
