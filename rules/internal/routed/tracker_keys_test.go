package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestTrackerKeys(t *testing.T) {
	linear := engine.Given{Files: trackerHandbook}
	ruletest.Run(t, trackerMismatch,
		c{Text: claiming + "tracker_url: «tracker.example/BIL-7»\n" + body},
		c{Text: claiming + "tracker_url: «ftp://tracker.example/BIL-7»\n" + body},
		c{Text: claiming + "tracker_url: «https://tracker.example/BIL 7»\n" + body},
		c{Text: claiming + "tracker_issue: BIL-7\ntracker_url: «https://tracker.example/BIL-70/queue»\n" + body},
		c{Text: claiming + "tracker_issue: BIL-7\ntracker_url: https://tracker.example/bil-team/BIL-7/queue\n" + body},
		c{Text: claiming + tracked + "story_id: «BIL-8»\n" + body, Given: linear},
		c{Text: claiming + tracked + "story_id: BIL-7\n" + body, Given: linear},
		c{Text: "¶" + assigning + tracked + body, Given: linear, Says: []string{"selection_basis"}},
		c{Text: assigning + tracked + "«selection_basis»:\n" + body, Given: linear},
		c{Text: assigning + tracked + "selection_basis: created_at\n" + body, Given: linear},
		c{Text: assigning + tracked + "story_id: S1\n" + body},
	)
}
