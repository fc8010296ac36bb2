package ruletest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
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
