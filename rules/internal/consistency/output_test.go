package consistency

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestFailureInTheOutput(t *testing.T) {
	report := func(status, mark, output, concerns string) ruletest.Case {
		return ruletest.Case{Text: routedHead("auditor", status) + "## Verification Evidence\n\n" +
			mark + "- **Output summary:** " + output + "\n- **Unresolved concerns:** " + concerns + "\n"}
	}
	cases := []ruletest.Case{
		report("ready_for_review", "¶", "2 failed", "none"),
		report("verified_pass", "¶", "2 failed", "a name could be clearer"),
		report("verified_pass", "", "2 failed", "both failures need a database"),
		report("verified_fail", "", "2 failed", "none"),
	}
	for _, output := range []string{
		"exit code 2", "make exited with 127", "39 passed, 2 failed", "1 test failed", "failures=4", "lint is clean; 7 errors from tsc",
		"FAIL export/queue", "the build failed", "non-zero exit", "12 passing, 1 failing", "\n  - unit: ok\n  - load: exit status 1",
	} {
		cases = append(cases, report("verified_pass", "¶", output, "none"))
	}
	for _, output := range []string{
		"exit 0, 12 passed, 0 failed", "passed: 12 failed: 0", "no tests failed", "0 errors, 3 warnings", "it answers with a 404 error",
		"all 4 error cases pass",
		"1 failed before the fix; 12 passed", "2 failed, then passed on retry", "exit 1 as expected", "12 passed, 1 xfailed, 2 skipped",
	} {
		cases = append(cases, report("verified_pass", "", output, "none"))
	}
	ruletest.Run(t, statusConflict, cases...)
}
