package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestAmbiguousScalar(t *testing.T) {
	yaml := func(text, fixed string) ruletest.Case {
		return ruletest.Case{File: "notes.yaml", Text: text, Fixed: fixed}
	}
	ruletest.Run(t, ambiguousScalar,
		yaml("next: «review PR #12 today»\n", "next: \"review PR #12 today\"\n"),
		ruletest.Case{Text: "---\ntitle: «Till: refunds»\nnext: 'a: b'\n---\n", Fixed: "---\ntitle: \"Till: refunds\"\nnext: 'a: b'\n---\n"},
		yaml("issue: «#12»\n", "issue: \"#12\"\n"),
		yaml("steps:\n  - «close #7»\n", "steps:\n  - \"close #7\"\n"),
		yaml("next: «ask in #billing»\n", "next: ask in #billing\n"),
		yaml("commit: «12345e7»\nbase: «0123456»\nsha: 1234567\nversion: «1.10»\n", ""),
		yaml("resume_token: invoice-queue-02\nsha: «1234567»\n", ""),
		yaml("next: review it # soon\nsteps: 12\nphase: 04\ncommit: 1a2b3c4\nsha: \"12345e7\"\nbytes: 1234567\n", ""),
	)
}
