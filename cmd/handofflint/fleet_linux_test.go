package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func Benchmark200RepositoriesAgainst20(b *testing.B) {
	binary, member := build(b, "."), fleetMember(b)
	many, few := fleetOf(b, 200, member), fleetOf(b, 20, member)
	b.Run("plain", func(b *testing.B) { compare(b, 11, command(binary, many), command(binary, few)) })
	b.Run("verify", func(b *testing.B) { compare(b, 3, command(binary, many, "--verify"), command(binary, few, "--verify")) })
}

// fleetMember returns a repository with a configuration, a rule script, 20 source files and three handoffs that cite them.
func fleetMember(b *testing.B) string {
	b.Helper()
	folder := b.TempDir()
	ruletest.Write(b, folder,
		engine.File{Name: ".handofflint.yaml", Text: "rules: {missing_owner: warning}\n"},
		engine.File{Name: ".handofflint/rules/titled.star", Text: "def check(doc, ctx):\n    ctx.report(None, \"add a ticket\")\n"},
	)
	for i := range 20 {
		ruletest.Write(b, folder, engine.File{Name: fmt.Sprintf("src/part%d.go", i), Text: "package part\n"})
	}
	for i := range 3 {
		text := fmt.Sprintf("Goal: split part %d\nBranch: main\n\nNext: move `src/part%[1]d.go:1` beside `src/gone.go`\n", i)
		ruletest.Write(b, folder, engine.File{Name: fmt.Sprintf("handoffs/part%d.md", i), Text: text})
	}
	for _, step := range []string{"init -q -b main --template=", "add .", "commit -q -m start", "repack -q -a -d"} {
		ruletest.Git(b, folder, step)
	}
	return folder
}

func fleetOf(b *testing.B, count int, member string) string {
	b.Helper()
	folder := b.TempDir()
	for i := range count {
		if err := os.CopyFS(filepath.Join(folder, fmt.Sprint("service-", i)), os.DirFS(member)); err != nil {
			b.Fatal(err)
		}
	}
	return folder
}
