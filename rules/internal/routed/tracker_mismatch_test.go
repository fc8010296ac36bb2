package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestTrackerMismatch(t *testing.T) {
	comments := func(bodies ...string) engine.Given {
		return engine.Given{Files: trackerHandbook, TrackerComments: bodies}
	}
	event := swap(exampleEvent, "planner\n  next_agent: backend", "backend\n  next_agent: auditor\n  status: ready_for_review\n  commit_sha: 4f2a9c1d55")
	claim := claiming + scoped + tracked + body
	ruletest.Run(t, trackerMismatch,
		c{Text: claim, Given: comments(exampleEvent, event, "Looks good.", "As I said:\n\n"+exampleEvent, "```yaml\nother: 1\n```")},
		c{Text: claim, Given: comments(swap(event, "4f2a9c1d55", "pending-dispatcher-commit"))},
		c{Text: swap(claim, "status: ready_for_review\n", ""), Given: comments(event)},
		c{Text: marked(marked(marked(claim, "backend"), "auditor"), "ready_for_review"), Given: comments(event, exampleEvent), Says: []string{`"backend" here, but producer is "planner"`}},
		c{Text: marked(claim, "4f2a9c1"), Given: comments(swap(event, "4f2a9c1d55", "9d01be7")), Says: []string{"4f2a9c1", "9d01be7"}},
		c{Text: marked(claim, "https://tracker.example/BIL-7"), Given: comments(swap(event, "example/BIL-7", "example/BIL-8"))},
		c{Text: marked(claim, "BIL-7"), Given: comments(swap(event, "version: 1", "version: 2"))},
		c{Text: marked(claim, "BIL-7"), Given: comments("Looks good."), Says: []string{"no comment"}},
		c{Text: marked(claim, "BIL-7"), Given: comments(event, swap(event, "issue: BIL-7", "issue: [")), Says: []string{"cannot be read"}},
		c{Text: "¶" + claiming + body, Given: comments(event), Says: []string{"tracker_issue is missing"}},
		c{Text: front("producer: finalizer", "next_agent: user", tracked), Given: comments(event)},
		c{Text: claim, Given: comments()},
		c{Text: claiming + body, Given: engine.Given{Files: []engine.File{{Name: "HANDBOOK.md", Text: "To turn it on:\n\n```\n## Linear Mode: validator\n```\n"}}}},
	)
}
