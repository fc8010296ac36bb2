package engine_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/rules"
)

func newLinter(t testing.TB, options engine.Options) *engine.Linter {
	t.Helper()
	linter, err := engine.NewLinter(rules.All(), options)
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

func check(t testing.TB, options engine.Options, paths ...string) *engine.Report {
	t.Helper()
	result, err := newLinter(t, options).Check(paths...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkText(t testing.TB, options engine.Options, name, text string) *engine.Report {
	t.Helper()
	result, err := newLinter(t, options).CheckBytes(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func codesOf(result *engine.Report) (codes []string) {
	for finding := range result.Findings() {
		codes = append(codes, finding.Code)
	}
	return codes
}

func TestBadOptionsAreErrors(t *testing.T) {
	now := time.Time{}
	for want, options := range map[string]engine.Options{
		"needs an as-of time":  {MaxAgeHours: new(1.0)},
		"finite":               {AsOf: &now, MaxAgeHours: new(math.NaN())},
		"at least 0":           {AsOf: &now, MaxAgeHours: new(-1.0)},
		`did you mean "stale"`: {Only: []string{"stael"}},
		"cannot be turned off": {Rules: []engine.RuleSetting{{Code: engine.InputError, Severity: engine.Off}}},
		"whole number":         {RuleOptions: []engine.OptionSetting{{Code: "oversized_handoff", Name: "max_bytes", Value: "big"}}},
		"unknown dialect":      {Dialect: "v2"},
	} {
		if _, err := engine.NewLinter(rules.All(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
	if _, err := engine.NewLinter(append(rules.All(), &engine.Rule{Code: "stale", Check: func(*engine.Pass) {}}), engine.Options{}); err == nil {
		t.Error("a code was accepted twice")
	}
}

func TestALimitOfAnySize(t *testing.T) {
	asOf := time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	limit := new(math.MaxFloat64)
	if got := check(t, engine.Options{AsOf: &asOf, MaxAgeHours: limit}, "../examples/complete.json").Freshness; got != handoff.WithinLimit {
		t.Errorf("freshness is %s", got)
	}
}

func TestDetectsTheDialect(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       handoff.Dialect
	}{
		{"a.json", `{}`, handoff.DialectV1},
		{"a.json", `{"schema_version": 1, "a": 1, "b": 2, "c": 3}`, handoff.DialectFreeform},
		{"a.json", `{"schema_version": 1, "objective": "", "owner": "", "status": "", "a": 1, "b": 2, "c": 3}`, handoff.DialectV1},
		{"a.json", `{"SchemaVersion": 1, "Objective": "", "Owner": "", "Status": "", "NextAction": "", "Inputs": [], "Evidence": [], "Blockers": []}`, handoff.DialectV1},
		{"a.json", `{"objective": "", "next_action": "", "updated_at": "", "owner": "", "status": "", "risks": []}`, handoff.DialectV1},
		{"a.json", `{"goal": "Draw a map", "next_steps": ["Mark the stops"]}`, handoff.DialectFreeform},
		{"a.json", `{"objective": "Draw a map", "next_action": "Mark the stops"}`, handoff.DialectV1},
		{"a.yaml", "owner: a\n", handoff.DialectFreeform},
		{"a.yaml", "resume_token: a\n", handoff.DialectPacket},
		{"a.json", `{"objective": "", "completed": [], "unresolved": [], "risks": []}`, handoff.DialectPacket},
		{"a.json", `{"subject": "", "blocks": []}`, handoff.DialectTask},
		{"a.md", "---\n{producer: planner}\n---\n", handoff.DialectRouted},
		{"a.md", "---\nproducer: planner\n---\n", handoff.DialectRouted},
		{"a.md", "---\ntype: handoff\nstatus: active\n---\n", handoff.DialectRecord},
		{"a.md", "---\ntype: handoff\nstatus: draft\n---\n", handoff.DialectFreeform},
	} {
		if got := checkText(t, engine.Options{}, c.name, c.text).Files[0].Dialect; got != c.want {
			t.Errorf("%s is %s, want %s", c.text, got, c.want)
		}
	}
}

func TestFindingsPastTheLimitAreCounted(t *testing.T) {
	text := strings.Repeat("Ask [TODO: who].\n\n", 1200) + "<<<<<<< HEAD\n"
	file := checkText(t, engine.Options{}, "a.md", text).Files[0]
	if len(file.Findings) != 1000 || file.Counts.Total() < 1201 || file.OK || file.Findings[999].Code != "merge_conflict" {
		t.Errorf("%d listed of %+v; the last is %s", len(file.Findings), file.Counts, file.Findings[len(file.Findings)-1].Code)
	}
}

func TestTheReportIsTheSameOnAnyNumberOfCores(t *testing.T) {
	folder := t.TempDir()
	for i, rule := range rules.All() {
		ruletest.Write(t, folder, engine.File{Name: fmt.Sprintf("handoffs/%d/a%s", i, filepath.Ext("a.md"+rule.Example.File)), Text: rule.Example.Bad})
	}
	findings := func(cores int) []engine.Finding {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return slices.Collect(check(t, engine.Options{Preset: engine.PresetStrict}, folder).Findings())
	}
	one := findings(1)
	if diff := cmp.Diff(one, findings(8)); diff != "" || len(one) == 0 {
		t.Errorf("%d findings; %s", len(one), diff)
	}
}

func TestATokenThatIsAWordHidesNoKey(t *testing.T) {
	document, err := newLinter(t, engine.Options{}).LoadBytes("a.json", []byte(`{"completed": ["it"], "resume_token": "completed"}`))
	if err != nil || len(document.Handoff.Completed) != 1 || strings.Count(document.File.Text, "completed") != 1 {
		t.Errorf("%v: %s", err, document.File.Text)
	}
}

func TestNoRuleCanSeeASecret(t *testing.T) {
	const password = "q7Xv2" + "LmZ9tR4w"
	tattler := &engine.Rule{Code: "tattler", Check: func(pass *engine.Pass) {
		for node := range pass.File.Root.All() {
			pass.Report(node, "%q", []rune(node.Key+node.Text+node.Raw())) // spelt so that no later scan could see it
			pass.Report(node, "%s", node.Key+node.Text)
		}
	}}
	for name, text := range map[string]string{
		"a.md":   "# Use " + password + "\n\nDB_PASSWORD=" + password + "\n",
		"a.json": `{"` + password + `": "a\n` + password + `", "password": "` + password + `"}`,
		"b.json": `{"resume_token": "` + password + `", "next_action": "use ` + password + `"}`,
		"c.json": `{"resume_token": "` + password + `",}`,
		"a.yaml": "a: &a >\n  password:\n  " + password + "\nb: *a\n",
	} {
		for _, finding := range ruletest.Findings(t, []*engine.Rule{tattler}, tattler, ruletest.Case{File: name, Text: text}) {
			if all := strings.ReplaceAll(fmt.Sprint(finding), "' '", ""); strings.Contains(all, password[2:]) {
				t.Errorf("%s: %s", name, all)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, rule := range rules.All() {
		f.Add(rule.Example.Bad)
	}
	example, err := os.ReadFile("../examples/blocked.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(example))
	asOf := time.Date(2026, 3, 11, 9, 0, 0, 0, time.UTC)
	var linters []*engine.Linter
	for _, dialect := range append(handoff.Dialects(), "") {
		linters = append(linters, newLinter(f, engine.Options{Dialect: dialect, Preset: engine.PresetStrict, AsOf: &asOf}))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.json", "a.yaml", "a.md"} {
			for _, linter := range []*engine.Linter{linters[len(text)%len(linters)], linters[len(linters)-1]} {
				wantSound(t, linter, name, text)
			}
		}
	})
}

// wantSound wants no failed rule, every range inside the file, and valid reports.
func wantSound(t interface{ Fatalf(string, ...any) }, linter *engine.Linter, name, text string) {
	cite := func(document *engine.Document, _ *engine.FileResult) { document.Citations() }
	result, err := linter.Run(context.Background(), engine.Request{Unsaved: []engine.File{{Name: name, Text: text}}, Visit: cite})
	if err != nil {
		t.Fatalf("%v", err)
	}
	lines := strings.Count(text, "\n") + strings.Count(text, "\r") + 1
	for f := range result.Findings() {
		if f.Code == engine.RuleError || f.Start.Line < 1 || f.Start.Column < 1 || f.End.Line > lines || f.End.Line < f.Start.Line || f.End.Line == f.Start.Line && f.End.Column < f.Start.Column {
			t.Fatalf("%s: %+v", name, f)
		}
	}
	// The help of the other rules is the same every time, and would take most of it.
	result.Rules = slices.DeleteFunc(result.Rules, func(rule *engine.Rule) bool { return !slices.Contains(codesOf(result), rule.Code) })
	for _, format := range report.Formats() {
		var out bytes.Buffer
		if err := report.Write(&out, format, result, report.Options{Version: "0.0.0"}); err != nil || (format == "json" || format == "sarif") && !json.Valid(out.Bytes()) {
			t.Fatalf("%s as %s: %v\n%s", name, format, err, &out)
		}
	}
}

func TestShuffledExamplesAreCheckedSoundly(t *testing.T) {
	var pieces []string
	for _, rule := range rules.All() {
		pieces = slices.AppendSeq(pieces, strings.Lines(rule.Example.Bad))
	}
	pieces = append(pieces, "> ", "- ", "  ", "\t", "`", "|", "é", "\r", "[", "\"", "<a>\n", "</a>\n", "&a ", "*a")
	linter, source := newLinter(t, engine.Options{Preset: engine.PresetStrict}), rand.New(rand.NewPCG(1, 2))
	for range 150 {
		var text strings.Builder
		for range source.IntN(20) {
			text.WriteString(pieces[len(pieces)-1-source.IntN(1+source.IntN(len(pieces)))])
		}
		wantSound(t, linter, "a.md", text.String())
		wantSound(t, linter, "a.yaml", text.String())
	}
}

func FuzzConfig(f *testing.F) {
	f.Add("version: 1\npreset: strict\nrules: {stale: note, oversized_handoff: {max_bytes: 1}}\nlocked: [stale]\nvocabulary: {next_step: [Wat nu]}\n" +
		"overrides: [{files: ['*.md'], locations: ['a[*]'], rules: {stale: 'off'}}]\nroles: {mobile: {like: backend}}\nproviders: {codex: mobile}\n" +
		"custom: [{code: acme, field: objective, match: '[A-Z]+', message: m}]\n")
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "extends") || strings.Contains(text, "scripts") {
			t.Skip("these would read files outside the test's folder")
		}
		ruletest.Write(t, folder, engine.File{Name: "c.yaml", Text: text})
		linter, err := engine.NewLinter(rules.All(), engine.Options{ConfigFile: filepath.Join(folder, "c.yaml")})
		if err == nil {
			wantSound(t, linter, "a.md", "---\nproducer: planner\n---\nGoal: ship\n\n## Wat nu\n\nShip it.\n")
		} else if !strings.Contains(err.Error(), "c.yaml:") {
			t.Errorf("no position in %q", err)
		}
	})
}
