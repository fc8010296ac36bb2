package routed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

var alteredAssignment = &engine.Rule{
	Code:     "altered_assignment",
	Summary:  "The assignment comes back as it was given",
	Tags:     []string{tag.Content},
	Dialects: onlyRouted,
	Needs:    engine.NeedsPrevious,
	Options:  []engine.AnyOption{provenance},
	Why: `The auditor judges the work against the assignment, so the one who is judged may not rewrite it. An implementer's
handback keeps the epic, the story, the remaining stories and the work packet, and neither writes nor edits Dispatcher
Verification. A rejection to an implementer carries the packet unchanged: new orders come from the planner.
A tpm works within the epic that it was given.`,
	Example: engine.Example{
		Given: engine.Given{Previous: assigning + stories + body + packet},
		Bad:   claiming + scoped + stories + body + evidence,
		Good:  claiming + scoped + stories + body + evidence + packet,
	},
	Check: func(pass *engine.Pass) {
		before, now := previousRoute(pass), pass.Handoff.Route
		if before == nil || !isLastTurn(pass, before) {
			return
		}
		switch {
		case producerPlays(now, handoff.TPM):
			compareEpic(pass, before, now)
		case now.FromImplementer():
			compareStories(pass, before, now)
			compareHandback(pass, before, now)
		case now.Status.Text == handoff.VerifiedFail && now.Protocol.Role(now.Next.Text).Implementer && before.WorkPacket != nil:
			compareRejection(pass, before.WorkPacket, now.WorkPacket)
		}
	},
}

// compareEpic leaves a tpm free to name an epic where none was open.
func compareEpic(pass *engine.Pass, before, now *handoff.Route) {
	wasOpen := before.Epic.Stated() && !producerPlays(before, handoff.Finalizer)
	if wasOpen && prose.Fold(before.Epic.Text) != prose.Fold(now.Epic.Text) {
		warner(pass)(slot(pass, "epic_id"), "a tpm may not change epic_id; put back %s, or route to the planner",
			prose.Shorten(before.Epic.Text, 200))
	}
}

func compareStories(pass *engine.Pass, before, now *handoff.Route) {
	restore := func(key, value string) {
		if value == "" {
			pass.Report(slot(pass, key), "an implementer may not change %s, and the assignment had none; remove it", key)
		} else {
			pass.Report(slot(pass, key), "an implementer may not change %s; put back %s", key, prose.Shorten(value, 200))
		}
	}
	if prose.Fold(before.Epic.Text) != prose.Fold(now.Epic.Text) {
		restore("epic_id", before.Epic.Text)
	}
	if storyKey(before.Story.Text) != storyKey(now.Story.Text) {
		restore("story_id", before.Story.Text)
	}
	if was := remainingIDs(before); !strings.EqualFold(was, remainingIDs(now)) {
		restore("remaining_stories", was)
	}
}

// remainingIDs tells an empty list, which marks the epic's last story, from no list.
func remainingIDs(route *handoff.Route) string {
	if route.RemainingNode == nil {
		return ""
	}
	ids := make([]string, len(route.Remaining))
	for i, story := range route.Remaining {
		ids[i], _ = cutStory(story.Text)
	}
	return "[" + strings.Join(ids, ", ") + "]"
}

func compareBounds(pass *engine.Pass, assigned, returned *handoff.Block) {
	if returned == nil || len(returned.Bullets) == 0 {
		pass.Report(nil, `the handback has lost the "## Work Packet"; copy it from the assignment, unchanged`)
		return
	}
	for _, label := range [...]string{handoff.FilesInScope, handoff.FilesOutOfBounds} {
		list := returned.Get(label)
		if !slices.Equal(patternsOf(list.Text), patternsOf(assigned.Get(label).Text)) {
			pass.Emit(engine.Diagnostic{
				Node: cmp.Or(list.Node, returned.Node), Guess: true,
				Message: label + " differs from the assignment; copy it back, and ask the planner for other bounds",
			})
		}
	}
}

func compareHandback(pass *engine.Pass, before, now *handoff.Route) {
	if before.WorkPacket != nil {
		compareBounds(pass, before.WorkPacket, now.WorkPacket)
	}
	block := now.Dispatcher
	if block != nil && provenance.Of(pass) != byDispatcher &&
		(before.Dispatcher == nil || !sameWords(block.Node.Raw(), before.Dispatcher.Node.Raw())) {
		pass.Report(block.Node, "only the dispatcher writes or edits Dispatcher Verification; remove the section, or leave it as it was")
	}
}

func compareRejection(pass *engine.Pass, before, now *handoff.Block) {
	if now == nil {
		pass.Report(nil, `a rejection carries the "## Work Packet" back to the implementer; copy it from the previous version, unchanged`)
		return
	}
	same := func(a, b handoff.Bullet) bool {
		return strings.EqualFold(a.Label, b.Label) && sameWords(a.Text, b.Text)
	}
	if slices.EqualFunc(before.Bullets, now.Bullets, same) {
		return
	}
	place := now.Node
	for i := range now.Bullets {
		if i >= len(before.Bullets) || !same(before.Bullets[i], now.Bullets[i]) {
			place = now.Bullets[i].Node
			break
		}
	}
	pass.Report(place, "a rejection carries the work packet unchanged, but it differs here; "+
		"copy it from the previous version, or route to the planner for a new one")
}
