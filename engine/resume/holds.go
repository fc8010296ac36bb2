package resume

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
)

// isRepeat reports a hold whose cause another finding has named. A rule that holds work
// speaks whichever other rules are on, so a blank next action can be found twice.
func (v *Verdict) isRepeat(hold engine.Finding) bool {
	if hold.HasTag(tag.Expired) || hold.HasTag(tag.Blocked) || isAboutProgress(hold) {
		return false
	}
	if !hold.HasTag(tag.Empty) && v.reports(tag.Empty) {
		return true
	}
	// A value that is not there has no place, but the schema's error names its key.
	placeless := hold.Location == "$"
	missingKey := slices.ContainsFunc(v.Keys, func(key Key) bool { return key.State == "missing" })
	schemaSaysSo := missingKey && v.read.File.Syntax != tree.Markdown && v.read.result.Counts.Errors > 0
	if placeless && schemaSaysSo {
		return true
	}
	return slices.ContainsFunc(v.read.result.Findings, func(other engine.Finding) bool {
		if other.HasTag(tag.Hold) || other.Severity == engine.Note {
			return false
		}
		errorThere := !placeless && other.Severity == engine.Error && other.Location == hold.Location
		return errorThere || sameSubject(hold, other)
	})
}

func sameSubject(a, b engine.Finding) bool {
	subjects := []string{tag.Empty, tag.Objective, tag.NextStep, tag.Status}
	return slices.ContainsFunc(subjects, func(subject string) bool { return a.HasTag(subject) && b.HasTag(subject) })
}

// holdDetail says in a few words why a hold fails its check.
func (v *Verdict) holdDetail(hold engine.Finding) string {
	switch {
	case hold.HasTag(tag.Token) && v.read.Handoff.Packet != nil && v.read.Handoff.Packet.TokenHash == "":
		return "there is no token"
	case hold.HasTag(tag.Expired) && v.IsClosed():
		return "the handoff is " + string(v.State) + ", so there is nothing to pick up"
	case hold.HasTag(tag.Blocked) && v.read.Handoff.Task == nil:
		return "the work is blocked"
	case hold.HasTag(tag.Blocked):
		return "the task waits on another that is not known to be finished"
	case v.read.Handoff.Packet != nil && (v.Replay.Objective == "" || v.Replay.Blocker == "" || v.Replay.NextAction == ""):
		return "the packet alone does not give the objective, the blocker and the next action"
	}
	return ""
}
