package routed

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var droppedStory = &engine.Rule{
	Code:     "dropped_story",
	Summary:  "No story leaves an epic without a word",
	Tags:     []string{tag.Content},
	Dialects: onlyRouted,
	Needs:    engine.NeedsPrevious,
	Why: `remaining_stories is the only memory that the loop has of an epic, and each role writes it anew. A story
leaves the list by becoming the story_id, or by an entry ` + "`- ID: reason` under `## Dropped Stories`" + `.
A story's id is the first word of its entry, in any case.`,
	Example: engine.Example{
		Given: engine.Given{Previous: assigning + stories + body + packet},
		Bad:   assigning + "epic_id: E1\nstory_id: S2\nremaining_stories: []\n" + body + packet,
		Good: assigning + "epic_id: E1\nstory_id: S2\nremaining_stories: []\n" + body + packet +
			"## Dropped Stories\n\n- S3: the customer withdrew the request\n",
	},
	Check: func(pass *engine.Pass) {
		before, now := previousRoute(pass), pass.Handoff.Route
		if before == nil || prose.Fold(before.Epic.Text) != prose.Fold(now.Epic.Text) {
			return
		}
		accounted := map[string]bool{storyKey(before.Story.Text): true, storyKey(now.Story.Text): true}
		for _, story := range now.Remaining {
			accounted[storyKey(story.Text)] = true
		}
		if now.Dropped != nil {
			for _, entry := range now.Dropped.Bullets {
				id, reason := cutStory(entry.Node.Statement())
				if len(prose.Words(reason)) > 0 || len(entry.Node.Children) > 0 {
					accounted[storyKey(id)] = true
				}
			}
		}
		place := slot(pass, "remaining_stories")
		for _, story := range before.Remaining {
			if id, _ := cutStory(story.Text); !accounted[storyKey(id)] {
				accounted[storyKey(id)] = true
				pass.Report(place, `the story %s has left remaining_stories; put it back, or write "- %s: the reason" under "## Dropped Stories"`,
					prose.Quote(id), prose.Shorten(id, 60))
			}
		}
	},
}
