package ruletest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/engine/tree"
)

// recorder keeps the failures that it is told of.
type recorder struct {
	*testing.T
	failures strings.Builder
}

func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(&r.failures, format, args...) }

func TestRunFailsWithNothingToRun(t *testing.T) {
	silent := func(*engine.Pass) {}
	prose := []ruletest.Case{{Text: "Next: count the till\n"}}
	for _, c := range []struct {
		rule  engine.Rule
		cases []ruletest.Case
		want  string
	}{
		{engine.Rule{Code: "no_case", Check: silent}, nil, "nothing was tested"},
		{engine.Rule{Code: "other_dialect", Check: silent, Dialects: []handoff.Dialect{handoff.DialectTask}}, prose, "never ran"},
		{engine.Rule{Code: "no_time", Check: silent, Needs: engine.NeedsAsOf}, prose, "never ran"},
		{engine.Rule{Code: "runs", Check: silent}, prose, ""},
	} {
		told := &recorder{T: t}
		ruletest.Run(told, &c.rule, c.cases...)
		got := told.failures.String()
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", c.rule.Code, got, c.want)
		}
	}
}

// echo reports what it sees of its project, and offers to replace the owner.
func echo() *engine.Rule {
	return &engine.Rule{Code: "echo", Check: func(pass *engine.Pass) {
		lead, _ := pass.ReadFile("team.json")
		seen := pass.Document.ProjectPath() + " lead=" + strings.TrimSpace(lead)
		for other := range pass.Others() {
			seen += " other=" + other.ProjectPath()
		}
		if owner := pass.Handoff.Owner; owner.Text == "Ada" {
			pass.Emit(engine.Diagnostic{Node: owner.Node, Message: seen + ".", Fix: []tree.Edit{{Range: owner.Node.TextRange, Text: "Till team"}}})
		}
	}}
}

func TestACaseIsAProject(t *testing.T) {
	ruletest.Run(t, echo(), ruletest.Case{
		File: "docs/HANDOFF.md", Text: "«Owner: Ada»\n", Fixed: "Owner: Till team\n",
		Given: engine.Given{Files: []engine.File{{Name: "team.json", Text: "7"}, {Name: "HANDOFF.md", Text: "Next: count the till\n"}}},
		Says:  []string{"docs/HANDOFF.md lead=7 other=HANDOFF.md."},
	})
}

func TestFixturesHoldNeighboursAndFixes(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		".git":                           "",
		"team.json":                      "outer",
		"fixtures/one/docs/HANDOFF.md":   "Owner: Ada <!-- want \"docs/HANDOFF.md lead=[1] other=HANDOFF.md.\" -->\n",
		"fixtures/one/HANDOFF.md":        "Owner: Ada <!-- given neighbour -->\n",
		"fixtures/one/team.json":         "[1] // given neighbour\n",
		"fixtures/two/right.md":          "Owner: Ada <!-- want \"right.md lead=.\" -->\r\n",
		"fixtures/two/right.md.fixed":    "Owner: Till team <!-- want -->\n",
		"fixtures/two/wrong.md":          "# Till\n\nOwner: Ada <!-- want -->\n",
		"fixtures/two/wrong.md.fixed":    "# Till\n\nOwner: Ada\n",
		"fixtures/two/misspelt.md.fixed": "",
		"fixtures/two/both.md":           "<!-- given neighbour -->\nOwner: Ada <!-- want -->\n",
	} {
		ruletest.Write(t, ".", engine.File{Name: name, Text: text})
	}
	fixtures, err := ruletest.CheckFixtures(echo(), "fixtures")
	want := []ruletest.Fixture{
		{Path: "fixtures/one/docs/HANDOFF.md"},
		{Path: "fixtures/two/both.md", Faults: []string{
			"fixtures/two/both.md:2: a neighbour is not checked, so it can want nothing; remove one of the comments",
		}},
		{Path: "fixtures/two/misspelt.md.fixed", Faults: []string{
			"fixtures/two/misspelt.md.fixed:1: this is the wanted fix of no fixture; name it after one, as in links.md.fixed",
		}},
		{Path: "fixtures/two/right.md"},
		{Path: "fixtures/two/wrong.md", Faults: []string{
			`fixtures/two/wrong.md:3: wrong fix: it gives "Owner: Till team\n", where wrong.md.fixed has "Owner: Ada\n"`,
		}},
	}
	if diff := cmp.Diff(want, fixtures); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}
