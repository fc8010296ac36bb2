package report_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tree"
)

func TestGitHub(t *testing.T) {
	t.Chdir(t.TempDir())
	at := func(line, column int) tree.Position { return tree.Position{Line: line, Column: column} }
	out, _ := render(t, "github", reportOf(
		engine.Finding{Code: "echo", Severity: engine.Error, File: "a,b:c%.md", Message: "50%: x,\r\ny", Start: at(2, 3), End: at(2, 9)},
		engine.Finding{Code: "echo", Severity: engine.Note, File: "d.md", Message: "z", Start: at(2, 3), End: at(4, 1)},
	))
	want := "::error file=a%2Cb%3Ac%25.md,line=2,endLine=2,col=3,endColumn=9,title=echo::a,b:c%25.md:2:3: 50%25: x,%0D%0Ay [echo]\n" +
		"::notice file=d.md,line=2,endLine=4,title=echo::d.md:2:3: z [echo]\n"
	if diff := cmp.Diff(want, out); diff != "" {
		t.Error(diff)
	}
}

func TestGitLab(t *testing.T) {
	t.Chdir(t.TempDir())
	type issue struct {
		Description, Fingerprint, Severity string
		Name                               string `json:"check_name"`
		Location                           struct {
			Path  string
			Lines struct{ Begin int }
		}
	}
	issuesOf := func(name, text string) []issue {
		out, _ := render(t, "gitlab", checkText(t, name, text, "echo"))
		return decode[[]issue](t, out)
	}
	twice, moved, other := issuesOf("./a.md", "echo x\n\necho x\n"), issuesOf("a.md", "new\n\necho x\n"), issuesOf("b.md", "echo x\n")
	if got := twice[1]; got.Description != "x" || got.Name != "echo" || got.Severity != "minor" || got.Location.Path != "a.md" || got.Location.Lines.Begin != 3 {
		t.Errorf("got %+v", got)
	}
	if first := twice[0].Fingerprint; first != moved[0].Fingerprint || first == twice[1].Fingerprint || first == other[0].Fingerprint {
		t.Errorf("a fingerprint must follow the path and the occurrence, not the line: %v %v %v", twice, moved, other)
	}
	if out, notices := render(t, "gitlab", &engine.Report{OK: true}); out != "[]\n" || !strings.Contains(notices, "no handoff found") {
		t.Errorf("without a file it prints %q and says %q", out, notices)
	}
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	long := engine.Finding{Code: "echo", Severity: engine.Error, File: "a.md", Message: strings.Repeat("word ", 2000)}
	out, _ := render(t, "markdown", reportOf(slices.Repeat([]engine.Finding{long}, 120)...))
	if rows := strings.Count(out, "| error |"); len(out) > 1<<20 || rows != 99 || !strings.Contains(out, "21 more findings not listed") {
		t.Errorf("%d bytes and %d rows, ending in %q", len(out), rows, out[len(out)-120:])
	}
}
