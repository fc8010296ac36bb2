package record

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestDuplicateActive(t *testing.T) {
	const marked = opening + "status: «active»\n"
	about := func(goal string) string {
		return title + "## Context and goal\n\n" + goal + "\n\n" + state + evidence + next
	}
	beside := func(text, other string, says ...string) ruletest.Case {
		return ruletest.Case{File: file, Text: text, Says: says, Given: engine.Given{Files: []engine.File{{Name: laterFile, Text: other}}}}
	}
	ruletest.Run(t, duplicateActive,
		beside(marked+body, active+about("move invoice  exports to the QUEUE"), laterFile, "same objective"),
		beside(marked+"reference: BILL-7\n"+body, active+"reference: bill-7\n"+about("Drop the cron job."), "same reference"),
		beside(marked+"reference: \"#12\"\n"+body, active+about("Drop the cron job, for issue #12.")),
		beside(marked+about("Land https://git.example/shop/pull/4."), active+about("Review <https://git.example/shop/pull/4/files>")),
		beside(active+about("Land https://git.example/shop/pull/4."), active+about("Land https://git.example/shop/pull/41.")),
		beside(active+"reference: none\n"+body, active+"reference: none\n"+about("Drop the cron job.")),
		beside(marked+"reference: specs/queue.md\n"+body, active+"reference: ./specs//old/../queue.md\n"+about("Drop the cron job.")),
		beside(marked+"reference: specs/queue.md\n"+body, active+`reference: .\specs\queue.md`+"\n"+about("Drop the cron job.")),
		beside(active+"reference: specs/queue.md\n"+body, active+"reference: ../specs/queue.md\n"+about("Drop the cron job.")),
		beside(active+"reference: BILL-7\n"+body, active+"reference: BILL-8\n"+body),
		beside(marked+"reference: BILL-7\n"+body, active+body, "same objective"),
		beside(active+"reference: \"#12\"\n"+body, active+about("Drop the cron job.\n\nIt waits for PR #12.")),
		beside(active+"reference: \"#12\"\n"+body, active+"reference: \"#13\"\n"+about("Drop the cron job after PR #12.")),
		beside(active+about(""), active+about("")),
		beside(active+body, opening+"status: completed\n"+body),
	)
}
