package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tree"
)

func TestFixesKeepEveryOtherByte(t *testing.T) {
	saved := func(front string) string { return bom + strings.ReplaceAll("---\n"+front+"---\n"+sound, "\n", "\r\n") }
	content := saved("next: 🚀 merge #7\nthen: close #8\n")
	e := started(t)
	e.open("HANDOFF.md", content)
	at := e.await("HANDOFF.md", "ambiguous_scalar").Range
	if got := e.act("HANDOFF.md", content, at, "Fix ambiguous_scalar"); got != saved("next: \"🚀 merge #7\"\nthen: close #8\n") {
		t.Errorf("one fix: %q", got)
	}
	if got := e.act("HANDOFF.md", content, at, "Make all"); got != saved("next: \"🚀 merge #7\"\nthen: \"close #8\"\n") {
		t.Errorf("all fixes: %q", got)
	}
}

func TestSuppressionGoesWhereItWorks(t *testing.T) {
	banned := &engine.Rule{Code: "banned", Summary: "No zebra", Check: func(pass *engine.Pass) {
		if at := strings.Index(pass.File.Text, "zebra"); at >= 0 {
			pass.Report(pass.File.At(tree.Range{Start: at, End: at + len("zebra")}), "remove it")
		}
	}}
	const nextLine, inFile = "handofflint-disable-next-line banned: ", "handofflint-disable-file banned: "
	e := started(t, banned)
	e.write("locked/.handofflint.yaml", "locked: [banned]\n")
	for _, c := range []struct{ name, content, want string }{
		{"HANDOFF.md", sound + "   - A zebra.\n", "   <!-- " + nextLine + " -->\n   - A zebra."},
		{"HANDOFF.md", "---\r\npet: zebra\r\n---\r\n" + sound, "---\r\n# " + nextLine + "\r\npet"},
		{"HANDOFF.md", sound + "\n```\nzebra\n```", "```\n\n<!-- " + inFile + " -->\n"},
		{"HANDOFF.md", sound + "\n| a |\n|---|\n| zebra |\n", "|\n\n<!-- " + inFile},
		{"handoff.yaml", "goal: |\n  Feed the\n  zebra\nnext: Buy hay\n", "hay\n# " + inFile},
		{"handoff.json", `{"goal": "zebra"}`, ""},
		{"locked/HANDOFF.md", sound + "\nA zebra.\n", ""},
	} {
		e.open(c.name, c.content)
		got := e.act(c.name, c.content, e.await(c.name, "banned").Range, "Suppress banned")
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%q became %q", c.content, got)
		}
		if got == "" {
			continue
		}
		if found := e.retype(c.name, got); len(withCode(found, "banned")) > 0 || len(withCode(found, "unused_suppression")) != 1 {
			t.Errorf("%q should lack only its reason: %v", got, found)
		}
	}
}

func TestAVerifiedFindingCanBeSuppressed(t *testing.T) {
	e := started(t)
	content := sound + "2. Edit `src/gone.go`.\n"
	e.write("src/here.go", "package src\n")
	e.commit()
	e.open("HANDOFF.md", content)
	edited := e.act("HANDOFF.md", content, e.await("HANDOFF.md", "missing_path").Range, "Suppress missing_path on this line")
	if edited == "" {
		t.Fatal("no action")
	}
	e.change("HANDOFF.md", object{"text": edited})
	e.awaitNo("HANDOFF.md", "missing_path")
}

func TestHoverExplainsTheRule(t *testing.T) {
	e := started(t)
	e.open("HANDOFF.md", unquoted)
	var hover *struct{ Contents struct{ Value string } }
	params := e.about("HANDOFF.md")
	params["position"] = e.await("HANDOFF.md", "ambiguous_scalar").Range.Start
	e.ask("textDocument/hover", params, &hover)
	if hover == nil || !strings.Contains(hover.Contents.Value, "ambiguous_scalar") || !strings.Contains(hover.Contents.Value, "Good") {
		t.Error(hover)
	}
	params["position"] = protocol.Position{Line: 5}
	e.ask("textDocument/hover", params, &hover)
	if hover != nil {
		t.Error(hover)
	}
}

func TestLinksStayInTheProject(t *testing.T) {
	e := started(t)
	content := sound + "2. 🚀 Edit `src/a.go:3`, `notes/b.md`, `src/gone.go` and `../../out/c.go`.\n"
	for _, name := range []string{"p/.git", "p/src/a.go", "p/docs/notes/b.md", "out/c.go"} {
		e.write(name, "")
	}
	e.open("p/docs/HANDOFF.md", content)
	var found []struct {
		Range  protocol.Range
		Target string
	}
	e.ask("textDocument/documentLink", e.about("p/docs/HANDOFF.md"), &found)
	if len(found) != 2 || found[0].Target != fileURI(e.root, "p/src/a.go")+"#L3" || marked(content, found[1].Range) != "notes/b.md" {
		t.Error(found)
	}
}

func TestADiffAsEditsGivesTheNewText(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b ", "é", "è", "🚀", "🚁", "\n", "\r\n", "\r"}), 0, 30)
	for seed := range 2000 {
		before, after := strings.Join(pieces.Example(seed), ""), strings.Join(pieces.Example(seed+1), "")
		old, changed := newText(before), diff(before, after)
		var rebuilt strings.Builder
		done := 0
		for _, h := range changed.hunks {
			at := old.spanOf(old.rangeAt(h.old))
			rebuilt.WriteString(before[done:at.start] + h.new.in(after))
			done = at.end
		}
		if got := rebuilt.String() + before[done:]; got != after {
			t.Fatalf("%q to %q gave %q", before, after, got)
		}
	}
}
