package report_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report"
	"github.com/handofflint/handofflint/rules"
)

// echo quotes each line that starts with "echo", as a careless rule would.
var echo = &engine.Rule{Code: "echo", Summary: "Nothing echoes", Severity: engine.Warning, Check: func(pass *engine.Pass) {
	for node := range pass.File.Root.All() {
		if at := strings.Index(node.Text, "echo "); at >= 0 {
			pass.Report(node.Part(at, len(node.Text)), "%s", node.Text[at+len("echo "):])
		}
	}
}}

// checkText checks a document with echo and the built-in rules, or with only some of them.
func checkText(t *testing.T, name, text string, only ...string) *engine.Report {
	t.Helper()
	linter, err := engine.NewLinter(append(rules.All(), echo), engine.Options{Only: only})
	if err != nil {
		t.Fatal(err)
	}
	result, err := linter.CheckBytes(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// reportOf returns a report of findings that no document need give.
func reportOf(findings ...engine.Finding) *engine.Report {
	counts := engine.Counts{Errors: len(findings)}
	return &engine.Report{Counts: counts, Rules: []*engine.Rule{echo}, Files: []engine.FileResult{{Findings: slices.Clone(findings), Counts: counts}}}
}

func render(t *testing.T, format string, result *engine.Report) (output, notices string) {
	t.Helper()
	var out, remarks strings.Builder
	if err := report.Write(&out, format, result, report.Options{Version: "1.2.3", Notices: &remarks}); err != nil {
		t.Fatal(err)
	}
	return out.String(), remarks.String()
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}
