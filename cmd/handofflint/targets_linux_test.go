package main

import (
	"flag"
	"slices"
	"testing"
)

var markdownFiles = flag.String("markdown", "../../examples/freeform/*.md", "a glob of real Markdown handoffs to repeat")

// BenchmarkTargets gives the ratios that docs/figures.md holds to a target, one to a line.
func BenchmarkTargets(b *testing.B) {
	binary, release := build(b, "."), buildRelease(b)

	b.Run("OneFile/EmptyProgram", func(b *testing.B) {
		compare(b, 500, command(binary, example), command(build(b, "../../testdata/bench/empty")))
	})
	b.Run("VersionAlone/EmptyProgram", func(b *testing.B) {
		compare(b, 500, command(binary, "--version"), command(build(b, "../../testdata/bench/empty")))
	})
	b.Run("10000Files", func(b *testing.B) {
		folder := fill(b, 10_000, ".json", readAll(b, example)...)
		ours := command(binary, folder)
		b.Run("Release", func(b *testing.B) {
			compare(b, 15, ours, command(release, folder))
			reportMemory(b, ours)
		})
		b.Run("Grep", func(b *testing.B) { compare(b, 9, ours, command("grep", "-rc", "status", folder)) })
	})
	b.Run("3000MarkdownFiles", func(b *testing.B) {
		folder := fill(b, 3000, ".md", readAll(b, *markdownFiles)...)
		ours := command(binary, folder)
		b.Run("Release", func(b *testing.B) {
			compare(b, 9, ours, command(release, folder))
			reportMemory(b, ours)
		})
		b.Run("Goldmark", func(b *testing.B) { compare(b, 5, ours, command(build(b, "../../testdata/bench/goldmark"), folder)) })
	})
	b.Run("HandoffsOfAllAges", func(b *testing.B) {
		folder := largeRepository(b, 5000, spreadAges(50, 4000)...)
		b.Run("ResumeAmong50/GitStatus", func(b *testing.B) { compareWithStatus(b, folder, binary, "resume") })
		b.Run("Verify4000CommitsOld/GitStatus", func(b *testing.B) { compareWithStatus(b, folder, binary, handoffName(0), "--verify") })
	})
	b.Run("HandoffsOfOneAge/ResumeAmong50/GitStatus", func(b *testing.B) {
		compareWithStatus(b, largeRepository(b, 5000, slices.Repeat([]int{4000}, 50)...), binary, "resume")
	})
}
