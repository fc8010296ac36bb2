package routed

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestInvalidSHA(t *testing.T) {
	verifying := func(commit string) string { return swap(evidence, "4f2a9c1", commit) }
	cases := []c{
		{Text: claiming + scoped + "prior_sha: «main»\n" + body + evidence},
		{Text: claiming + scoped + body + verifying("`«HEAD»` (4f2a9c1)")},
		{Text: claiming + scoped + body + verifying("«9d01be7»"), Says: []string{"9d01be7", "4f2a9c1"}},
		{Text: claiming + scoped + body + verifying("`4F2A9C1D55`, the tip of main")},
		{Text: claiming + scoped + body + verifying("[4f2a9c1](https://git.example/4f2a9c1)")},
		{Text: claiming + scoped + body + verifying("")},
		{Text: claiming + "scope_sha: " + strings.Repeat("4f", 32) + "\n" + body + verifying(strings.Repeat("4f", 32))},
		{Text: claiming + "scope_sha: " + strings.Repeat("4f", 32) + "\n" + body + verifying("«"+strings.Repeat("9d", 32)+"»")},
		{Text: claiming + body + verifying("pending-dispatcher-commit")},
		{Text: claiming + "scope_sha: 12345e7\nprior_sha: 0123456\n" + body + verifying("12345e7")},
		{Text: claiming + "scope_sha: ¶{{sha}}\n" + body + evidence},
		{Text: approving + scoped + body + verifying("9d01be7")},
		{Text: failing + body + verifying("none")},
	}
	for _, bad := range []string{"HEAD", "4f2a9c", strings.Repeat("a", 65), "<sha>", "[sha]", "4f2a9c1^"} {
		cases = append(cases, c{Text: claiming + "scope_sha: «" + bad + "»\n" + body + evidence})
	}
	ruletest.Run(t, invalidSHA, cases...)
}
