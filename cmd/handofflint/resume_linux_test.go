package main

import (
	"fmt"
	"testing"
)

// BenchmarkResumeAgainstGitStatus chooses among 50 handoffs of 50 claims, all 4,000 commits old.
func BenchmarkResumeAgainstGitStatus(b *testing.B) {
	var copies []string
	for i := range 49 {
		copies = append(copies, fmt.Sprintf("handoffs/work-%02d.md", i))
	}
	folder := largeRepository(b, 4000, copies...)
	ours := job{folder: folder, args: []string{build(b, "."), "resume"}}
	compare(b, 11, ours, job{folder: folder, args: []string{"git", "status"}})
}
