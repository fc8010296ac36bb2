package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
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

// cost is the time that a job took on the clock, and on all cores together.
type cost struct{ wall, cpu time.Duration }

// run returns the wall time.
func (j job) run(b *testing.B) time.Duration { return j.measure(b).wall }

// measure runs the job. Exit code 1 is a result like any other.
func (j job) measure(b *testing.B) cost {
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
	return cost{took, process.ProcessState.UserTime() + process.ProcessState.SystemTime()}
}

// compare runs two jobs in turn, so that both meet the same load, and reports the ratio of their medians.
// The ratio of CPU times is the steadier one on a busy machine.
func compare(b *testing.B, rounds int, ours, theirs job) {
	b.Helper()
	var wall, cpu [2][]time.Duration
	ours.run(b)
	theirs.run(b)
	for range rounds {
		for side, j := range [...]job{ours, theirs} {
			took := j.measure(b)
			wall[side] = append(wall[side], took.wall)
			cpu[side] = append(cpu[side], took.cpu)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(wall[0])/median(wall[1]), "ratio")
	b.ReportMetric(median(cpu[0])/median(cpu[1]), "cpu-ratio")
	b.ReportMetric(median(wall[0])/1e6, "ours-ms")
	b.ReportMetric(median(wall[1])/1e6, "theirs-ms")
}

// usage is what a process has used.
type usage struct {
	megabytes, cpuSeconds float64
	exitCode              int
}

// usageOf runs a job under peak, a small parent, because a child's peak starts at its parent's size.
// A server stops when its input ends, so that stays open until the awaited text has come.
func usageOf(b *testing.B, peak string, j job, input, awaited string) (used usage) {
	b.Helper()
	var figures strings.Builder
	process := exec.Command(peak, j.args...)
	process.Dir, process.Stderr = j.folder, &figures
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		b.Fatal(err)
	}
	if _, err := io.WriteString(in, input); err != nil {
		b.Fatal(err)
	}
	for reader, seen := bufio.NewReader(out), ""; !strings.Contains(seen, awaited); {
		var err error
		seen, err = reader.ReadString('}')
		if err != nil {
			b.Fatalf("%q ended without %s: %v", j.args, awaited, err)
		}
	}
	in.Close()
	_, err := io.Copy(io.Discard, out)
	err = errors.Join(err, process.Wait())
	_, scanErr := fmt.Sscan(figures.String(), &used.megabytes, &used.cpuSeconds, &used.exitCode)
	if err != nil || scanErr != nil {
		b.Fatal(err, scanErr)
	}
	used.megabytes /= 1024
	return used
}

func reportMemory(b *testing.B, j job) {
	b.Helper()
	b.ReportMetric(usageOf(b, build(b, "../../testdata/bench/peak"), j, "", "").megabytes, "peak-MB")
}

// build compiles a program as the release does.
func build(b *testing.B, source string) string { return buildIn(b, ".", source) }

// buildRelease compiles the first release from the project's history.
func buildRelease(b *testing.B) string {
	b.Helper()
	commit := strings.Fields(readAll(b, "../../.ci/releases.txt")[0])[0]
	folder := b.TempDir()
	unpack := exec.Command("sh", "-c", `git archive --output "$2/source.tar" "$1" && tar -x -f "$2/source.tar" -C "$2"`, "sh", commit, folder)
	unpack.Dir = "../.."
	if out, err := unpack.CombinedOutput(); err != nil {
		b.Fatalf("cannot unpack the release %s, which needs the whole history: %v\n%s", commit, err, out)
	}
	return buildIn(b, folder, "./cmd/handofflint")
}

func buildIn(b *testing.B, folder, source string) string {
	b.Helper()
	binary := filepath.Join(b.TempDir(), "program")
	compiler := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, source)
	compiler.Dir = folder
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
