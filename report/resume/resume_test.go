package resume

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/resume"
	"github.com/handofflint/handofflint/report/briefing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules"
)

const goal, step = "Goal: Move the exports to the queue\n\n", "Next step: Replay Monday's export\n"

func workspaceOf(t *testing.T, files ...engine.File) *engine.Workspace {
	t.Helper()
	folder := t.TempDir()
	ruletest.Write(t, folder, files...)
	workspace, err := engine.NewWorkspace(folder)
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

func verdictOn(t *testing.T, all []*engine.Rule, options engine.Options, text string) *Verdict {
	t.Helper()
	options.Workspace = workspaceOf(t, engine.File{Name: "HANDOFF.md", Text: text})
	result, err := Pick(t.Context(), all, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result.Handoffs[0]
}

func TestWhatHoldsWorkIsOneFinding(t *testing.T) {
	const closed = goal + "Status: complete\n"
	off := []engine.RuleSetting{{Code: "missing_next_step", Severity: engine.Off}}
	for _, c := range []struct {
		text    string
		options engine.Options
		want    string
	}{
		{closed, engine.Options{}, "closed_handoff"},
		{closed, engine.Options{Only: []string{"placeholder"}}, "closed_handoff"},
		{"<!-- handofflint-disable-file closed_handoff: fine -->\n\n" + closed, engine.Options{}, "closed_handoff"},
		{goal + "Status: awaiting approval\n\n" + step, engine.Options{}, "blocked_handoff"},
		{goal + "Status: abandoned\n\n" + step, engine.Options{}, "closed_handoff"},
		{goal, engine.Options{}, "missing_next_step"},
		{goal, engine.Options{Rules: off}, "unstated_next_step"},
		{"", engine.Options{}, "empty_handoff"},
	} {
		verdict := verdictOn(t, rules.All(), c.options, c.text)
		if verdict.Classification == resume.Clean || len(verdict.Issues) != 1 || verdict.Issues[0].Code != c.want {
			t.Errorf("%q is %s with %v, want just %s", c.text, verdict.Classification, verdict.Issues, c.want)
		}
	}
}

func TestATeamsRuleCountsByItsTags(t *testing.T) {
	for _, c := range []struct {
		tags     []string
		class    resume.Classification
		failed   []string
		withheld bool
	}{
		{[]string{"acme"}, resume.Clean, nil, false},
		{[]string{tag.NextStep}, resume.Operational, []string{"replay"}, false},
		{[]string{tag.Safety}, resume.Operational, []string{"safety"}, false},
		{[]string{tag.Secret}, resume.Critical, []string{"safety"}, false},
		{[]string{tag.Injection}, resume.Operational, []string{"safety"}, true},
	} {
		own := &engine.Rule{Code: "acme_rule", Severity: engine.Warning, Tags: c.tags, Check: func(pass *engine.Pass) { pass.Report(nil, "no") }}
		verdict := verdictOn(t, append(rules.All(), own), engine.Options{}, goal+step)
		withheld := verdict.Replay.NextAction == resume.Withheld
		if verdict.Classification != c.class || !slices.Equal(verdict.Checks.Failed(), c.failed) || withheld != c.withheld {
			t.Errorf("%v gives %s, fails %v, and says %q", c.tags, verdict.Classification, verdict.Checks.Failed(), verdict.Replay.NextAction)
		}
	}
}

func TestATieIsAnErrorThatNamesTheOpenHandoffs(t *testing.T) {
	options := engine.Options{Workspace: workspaceOf(t,
		engine.File{Name: "notes/handoff-a.md", Text: goal + "Status: complete\n"},
		engine.File{Name: "notes/handoff-b.md", Text: goal + step},
		engine.File{Name: "notes/handoff-c.md", Text: goal + step},
	)}
	_, err := Pick(t.Context(), rules.All(), options, nil, "notes")
	var tie *Tie
	if !errors.As(err, &tie) || len(tie.Open) != 2 || !strings.Contains(briefing.Tie(tie), "2. notes/handoff-c.md") {
		t.Fatalf("got %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Pick(cancelled, rules.All(), options, nil, "notes"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gives %v", err)
	}
}

func TestAMissingKeyIsNamedWhenTheSchemaRulesAreOff(t *testing.T) {
	workspace := workspaceOf(t, engine.File{Name: "handoff.yaml", Text: "schema_version: 1\nnext_action: Replay the export\n"})
	verdicts, err := Assess(t.Context(), rules.All(), engine.Options{Workspace: workspace, Only: []string{"placeholder"}})
	if err != nil {
		t.Fatal(err)
	}
	if issues := verdicts[0].Issues; len(issues) != 1 || issues[0].Code != "unstated_objective" {
		t.Errorf("got %v", issues)
	}
}
