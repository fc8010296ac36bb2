package reading

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

func TestRuleErrorReplacesOnlyTheFailedRulesFindings(t *testing.T) {
	reporting := func(code string, then func(*engine.Pass)) *engine.Rule {
		return &engine.Rule{Code: code, Check: func(pass *engine.Pass) { pass.Report(nil, "found"); then(pass) }}
	}
	all := []*engine.Rule{
		ruleError,
		reporting("panics", func(*engine.Pass) { panic("no owner") }),
		reporting("fails", func(pass *engine.Pass) { pass.Fail(errors.New("no answer")) }),
		reporting("works", func(*engine.Pass) {}),
	}
	var got []string
	for _, finding := range ruletest.Findings(t, all, ruleError, ruletest.Case{Text: sample.State}) {
		got = append(got, finding.Code+": "+finding.Message)
	}
	want := []string{"rule_error: the rule fails failed: no answer", "rule_error: the rule panics failed: it panicked: no owner", "works: found"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
