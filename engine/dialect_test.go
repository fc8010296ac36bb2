package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/handofflint/handofflint/report/resume"
	"github.com/handofflint/handofflint/rules"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
)

func shiftDialect() *dialect.Dialect {
	return &dialect.Dialect{
		Name:      "shift",
		Recognize: func(source dialect.Source) bool { return source.File.Data().Get("crew") != nil },
		Map:       func(source dialect.Source) *handoff.Handoff { return source.Freeform() },
		Shape:     &handoff.Shape{Type: handoff.ObjectType, Keys: []handoff.Key{{Name: "crew", Shape: &handoff.Shape{Type: handoff.CountType}}}},
		Named:     func(name string) bool { return strings.HasSuffix(name, ".shift") },
		MaxAge:    8 * time.Hour,
	}
}

func TestAnAddedDialect(t *testing.T) {
	workspace := newWorkspace(t,
		engine.File{Name: "late.shift", Text: `{"crew": "four", "next": "Count the till", "updated": "2026-03-10T00:00:00Z"}`},
		engine.File{Name: "other.shift", Text: `{"gear": 2}`},
		engine.File{Name: ".handofflint.yaml", Text: "custom: [{code: acme_owner, field: owner, required: true, dialects: [shift]}]\n"})
	asOf := time.Date(2026, 3, 10, 9, 0, 0, 0, time.UTC)
	options := engine.Options{Workspace: workspace, FindConfig: true, Dialects: []*dialect.Dialect{shiftDialect()}, AsOf: &asOf}
	verdicts, err := resume.Assess(t.Context(), rules.All(), options)
	if err != nil || len(verdicts) != 1 {
		t.Fatal(verdicts, err)
	}
	var got []string
	for _, issue := range verdicts[0].Issues {
		got = append(got, issue.Code)
	}
	if want := []string{"acme_owner", "invalid_schema", "stale", "unstated_objective"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADialectThatPanicsFailsItsFile(t *testing.T) {
	shift := shiftDialect()
	shift.Map = func(dialect.Source) *handoff.Handoff { return nil }
	findings := slices.Collect(checkText(t, engine.Options{Dialects: []*dialect.Dialect{shift}}, "a.json", `{"crew": 4}`).Findings())
	if len(findings) != 1 || findings[0].Code != engine.InputError {
		t.Errorf("got %v", findings)
	}
}

func TestBadDialectsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*dialect.Dialect){
		"already in use":          func(d *dialect.Dialect) { d.Name = handoff.DialectTask },
		"cannot be a dialect's":   func(d *dialect.Dialect) { d.Name = "Night shift" },
		"a Recognize and a Map f": func(d *dialect.Dialect) { d.Map = nil },
	} {
		shift := shiftDialect()
		spoil(shift)
		if _, err := engine.NewLinter(nil, engine.Options{Dialects: []*dialect.Dialect{shift}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheModelNamesTheBuiltInDialects(t *testing.T) {
	var names []handoff.Dialect
	for _, d := range dialect.Builtin() {
		names = append(names, d.Name)
	}
	if !slices.Equal(names, handoff.Dialects()) {
		t.Errorf("got %v, want %v", handoff.Dialects(), names)
	}
}
