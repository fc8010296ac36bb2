package routed

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestDroppedStory(t *testing.T) {
	given := after(assigning + "epic_id: E1\nstory_id: S1\nremaining_stories: [S1 Queue, \"S2: Retry\", S3 Report]\n" + body)
	now := func(epic, remaining string) string {
		return assigning + "epic_id: " + epic + "\nstory_id: s2\nremaining_stories: " + remaining + "\n" + body
	}
	ruletest.Run(t, droppedStory,
		c{Text: now("E1", "«[S30]»"), Given: given, Says: []string{`"S3"`}},
		c{Text: now("E1", "s3 under a new title"), Given: given},
		c{Text: now("E2", "[]"), Given: given},
		c{Text: now("E1", "[]") + "## Dropped Stories\n\n- **s3**: merged into S2\n", Given: given},
		c{Text: now("E1", "«[]»") + "## Dropped Stories\n\n- S3:\n", Given: given},
		c{Text: now("E1", "«[]»") + "## Dropped Stories\n\n- S4: replaces S3\n", Given: given},
		c{Text: now("E1", "[]"), Given: after("# Notes from before the protocol\n")},
	)
}
