package engine_test

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
)

func TestAWatchedRuleIsAlwaysHeard(t *testing.T) {
	const text, comment = "Goal: Shout less\n", "<!-- handofflint-disable-file acme_loud: fine -->\n"
	loud := &engine.Rule{
		Code: "acme_loud", Tags: []string{"noise"},
		Check: func(pass *engine.Pass) { pass.Report(nil, "too loud") },
		CheckName: func(path string) string {
			if strings.HasPrefix(path, "LOUD") {
				return "a loud name"
			}
			return ""
		},
	}
	flood := &engine.Rule{Code: "acme_flood", Check: func(pass *engine.Pass) {
		for range 1500 {
			pass.Report(nil, "again")
		}
	}}
	watch, off := []string{"noise"}, []engine.RuleSetting{{Code: loud.Code, Severity: engine.Off}}
	for name, c := range map[string]struct {
		file, text             string
		watch                  []string
		options                engine.Options
		listed, excused, named int
	}{
		"in a flood":            {"a.md", text, watch, engine.Options{}, 1, 0, 0},
		"unwatched, in a flood": {"a.md", text, nil, engine.Options{}, 0, 0, 0},
		"under a comment":       {"a.md", comment + text, watch, engine.Options{}, 1, 0, 0},
		"turned off":            {"a.md", text, watch, engine.Options{Rules: off}, 0, 1, 0},
		"left out":              {"a.md", text, watch, engine.Options{Only: []string{flood.Code}}, 0, 1, 0},
		"a name":                {"LOUD.md", text, watch, engine.Options{}, 2, 0, 1},
		"an unreadable file":    {"LOUD.json", "{", watch, engine.Options{}, 0, 1, 1},
		"unwatched, unreadable": {"LOUD.json", "{", nil, engine.Options{}, 0, 0, 0},
	} {
		linter, err := engine.NewLinter([]*engine.Rule{loud, flood}, c.options)
		if err != nil {
			t.Fatal(err)
		}
		report, err := linter.Run(t.Context(), engine.Request{Unsaved: []engine.File{{Name: c.file, Text: c.text}}, Watch: c.watch})
		if err != nil {
			t.Fatal(err)
		}
		file := report.Files[0]
		listed, excused := countTagged(file.Findings, "noise"), countTagged(file.Excused, "noise")
		named := countTagged(file.Findings, tag.Name) + countTagged(file.Excused, tag.Name)
		if listed != c.listed || excused != c.excused || named != c.named {
			t.Errorf("%s: %d listed, %d excused, %d on the name; want %d, %d, %d", name, listed, excused, named, c.listed, c.excused, c.named)
		}
	}
}

func countTagged(findings []engine.Finding, name string) (count int) {
	for _, finding := range findings {
		if finding.HasTag(name) {
			count++
		}
	}
	return count
}
