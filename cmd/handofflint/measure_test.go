package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// job is a command line to time, with the folder that it runs in.
type job struct {
	folder string
	args   []string
}

func in(folder string, args ...string) job { return job{folder, args} }

// measure returns the seconds that a job takes on the clock, and on all cores together. A verdict's exit code is a result like any other.
func (j job) measure(b *testing.B) (wall, cpu float64) {
	b.Helper()
	process := exec.Command(j.args[0], j.args[1:]...)
	process.Dir = j.folder
	start := time.Now()
	err := process.Run()
	took, state := time.Since(start), process.ProcessState
	// In a real repository, resume may find several handoffs, or none.
	isVerdict := state.ExitCode() == 1 || state.ExitCode() > 1 && slices.Contains(j.args, "resume")
	if err != nil && !isVerdict {
		b.Fatalf("%q in %s: %v", j.args, j.folder, err)
	}
	return took.Seconds(), (state.UserTime() + state.SystemTime()).Seconds()
}

// ratio says how many times as long one job takes as another. That of the CPU times is the steadier on a busy machine.
type ratio struct{ wall, cpu float64 }

// compare runs two jobs in turn, so that both meet the same load, and divides their medians.
func compare(b *testing.B, rounds int, ours, theirs job) ratio {
	b.Helper()
	var walls, cpus [2][]float64
	ours.measure(b) // fills the caches
	theirs.measure(b)
	for range rounds {
		for side, j := range [...]job{ours, theirs} {
			wall, cpu := j.measure(b)
			walls[side], cpus[side] = append(walls[side], wall), append(cpus[side], cpu)
		}
	}
	return ratio{median(walls[0]) / median(walls[1]), median(cpus[0]) / median(cpus[1])}
}

func (r ratio) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(r.wall, "ratio")
	b.ReportMetric(r.cpu, "cpu-ratio")
}

func median(list []float64) float64 { return slices.Sorted(slices.Values(list))[len(list)/2] }

// build compiles a program as the release does.
func build(b *testing.B, source string) string { return buildIn(b, ".", source) }

// buildRelease compiles the last release from the project's history.
func buildRelease(b *testing.B) string {
	b.Helper()
	releases := strings.Fields(readAll(b, "../../.ci/releases.txt")[0])
	commit, folder := releases[len(releases)-1], b.TempDir()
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
