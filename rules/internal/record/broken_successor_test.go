package record

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestBrokenSuccessor(t *testing.T) {
	by := func(link string) string { return superseded + "superseded_by: " + link + "\n" + body }
	among := func(text string, files ...engine.File) ruletest.Case {
		return ruletest.Case{File: file, Text: text, Given: engine.Given{Files: files}}
	}
	live, archived := engine.File{Name: laterFile, Text: active + body}, engine.File{Name: "archive/2026/" + laterFile, Text: active + body}
	const stem = "handoff-2026-03-10-export-queue"
	cases := []ruletest.Case{
		among(by("«"+laterFile+"»"), engine.File{Name: laterFile, Text: "# Notes\n"}),
		among(by("«"+laterFile+"»"), engine.File{Name: "drafts/" + laterFile, Text: active + body}),
		among(by("«" + file + "»")),
		among(by("«"+laterFile+"»"), engine.File{Name: laterFile, Text: by(file)}),
		among(by("«a»"), engine.File{Name: "a.md", Text: by("b")}, engine.File{Name: "b.md", Text: by("a")}),
		among(by("a"), engine.File{Name: "a.md", Text: by(stem)}, live),
		among(by("a"), engine.File{Name: "a.md", Text: active + "superseded_by: " + file + "\n" + body}),
		among(active + "superseded_by: gone.md\n" + body),
		{File: "archive/" + laterFile, Text: by(laterFile), Given: engine.Given{Files: []engine.File{live}}},
	}
	for _, link := range []string{stem, "./" + laterFile, "[[" + stem + "]]", `"[[` + stem + `|the queue]]"`, `'[queue](` + laterFile + ` "title")'`} {
		cases = append(cases, among(by(link), live), among(by(link), archived))
	}
	ruletest.Run(t, brokenSuccessor, cases...)
}
