package main

import (
	"flag"
	"path/filepath"
	"slices"
	"testing"
)

var (
	markdownFiles = flag.String("markdown", "../../examples/freeform/*.md", "a glob of real Markdown handoffs to repeat")
	repositories  = flag.String("repositories", "", "a folder of real repositories, each checked out at its newest commit")
)

// BenchmarkRatios gives the ratios of docs/figures.md, one to a line. Each is named ours/theirs.
func BenchmarkRatios(b *testing.B) {
	const example = "../../examples/in-progress.json"
	binary := build(b, ".")

	b.Run("50HandoffsIn5000Commits", func(b *testing.B) {
		folder := largeRepository(b, 5000, spreadAges(50, 4000)...)
		b.Run("Resume/GitStatus", func(b *testing.B) { againstStatus(b, folder, binary, "resume").report(b) })
		b.Run("VerifyOldest/GitStatus", func(b *testing.B) { againstStatus(b, folder, binary, handoffName(0), "--verify").report(b) })
	})
	b.Run("RealRepositories/Resume/GitStatus", func(b *testing.B) { resumeInEach(b, binary) })
	b.Run("10000JSONFiles/LastRelease", func(b *testing.B) {
		folder := fill(b, 10_000, ".json", readAll(b, example)...)
		compare(b, 15, in(".", binary, folder), in(".", buildRelease(b), folder)).report(b)
	})
	b.Run("3000MarkdownFiles/LastRelease", func(b *testing.B) {
		folder := fill(b, 3000, ".md", readAll(b, *markdownFiles)...)
		compare(b, 9, in(".", binary, folder), in(".", buildRelease(b), folder)).report(b)
	})
	b.Run("OneFile/EmptyProgram", func(b *testing.B) {
		compare(b, 500, in(".", binary, example), in(".", build(b, "../../testdata/bench/empty"))).report(b)
	})
	b.Run("List3000Records/List300", func(b *testing.B) {
		compare(b, 9, in(commitRecords(b, 3000), binary, "list"), in(commitRecords(b, 300), binary, "list")).report(b)
	})
}

// againstStatus keeps git from refreshing the index, as the repository may be somebody's own.
func againstStatus(b *testing.B, folder string, args ...string) ratio {
	b.Helper()
	return compare(b, 21, in(folder, args...), in(folder, "git", "--no-optional-locks", "status"))
}

// resumeInEach reports the median and the worst ratio among the repositories.
func resumeInEach(b *testing.B, binary string) {
	if *repositories == "" {
		b.Skip("-repositories names no folder")
	}
	found, err := filepath.Glob(filepath.Join(*repositories, "*", ".git"))
	if len(found) == 0 {
		b.Fatalf("%s holds no repository: %v", *repositories, err)
	}
	var walls, cpus []float64
	for _, gitFolder := range found {
		r := againstStatus(b, filepath.Dir(gitFolder), binary, "resume")
		walls, cpus = append(walls, r.wall), append(cpus, r.cpu)
	}
	ratio{median(walls), median(cpus)}.report(b)
	b.ReportMetric(slices.Max(walls), "worst-ratio")
	b.ReportMetric(slices.Max(cpus), "worst-cpu-ratio")
	b.Logf("the worst of %d is %s", len(found), filepath.Dir(found[slices.Index(walls, slices.Max(walls))]))
}
