package consistency

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var statusConflict = &engine.Rule{
	Code:     "status_conflict",
	Summary:  "The status agrees with the rest of the handoff",
	Tags:     []string{tag.Status},
	Severity: engine.Warning,
	Dialects: []handoff.Dialect{
		handoff.DialectV1, handoff.DialectFreeform, handoff.DialectRouted, handoff.DialectPacket, handoff.DialectRecord,
	},
	Except: []engine.Exception{
		{Dialect: handoff.DialectV1, Severity: engine.Error},
		{Dialect: handoff.DialectRouted, Severity: engine.Error},
	},
	Why: `The receiver believes the status and skips the rest, so "complete" can hide an open blocker.

- In handoff-v1, a complete handoff has no next action, and there are blockers exactly when it is blocked.
- In prose, the whole task is not called complete beside its own open blockers, work that is still running,
  checks that fail, or a count such as "3 of 6 phases". A blocked one says by what. A finished phase, and follow-ups, are no conflict.
- In the routed dialect, a verdict in the frontmatter agrees with the body's Verdict and Checks Run.
  An approval or a request for review gets a warning for a failure in its output that no unresolved concern speaks of.
- In a packet, nothing is both completed and unresolved, and no unresolved entry rules out the next action.`,
	Example: engine.Example{
		Bad:  sample.Title + "Status: complete\n\n## Blockers\n\n- The staging queue is not provisioned.\n\n" + sample.Next,
		Good: sample.Title + "Status: blocked\n\n## Blockers\n\n- The staging queue is not provisioned.\n\n" + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		switch pass.Handoff.Dialect {
		case handoff.DialectV1:
			contractConflicts(pass, pass.Handoff)
		case handoff.DialectRouted:
			verdictConflicts(pass, pass.Handoff.Route.Status)
			outputConflicts(pass, pass.Handoff.Route)
		case handoff.DialectPacket:
			packetConflicts(pass, pass.Handoff)
		default:
			proseConflicts(pass, pass.Handoff)
		}
	},
}

func contractConflicts(pass *engine.Pass, h *handoff.Handoff) {
	next := h.NextStepsNode
	if h.Status == handoff.Complete && next != nil && next.Kind != tree.Null {
		pass.Report(next, "the status is complete, but there is a next action; set next_action to null, or the status to in_progress")
	}
	if h.BlockersNode == nil {
		return
	}
	switch {
	case h.Status == handoff.Blocked && len(h.Blockers) == 0:
		pass.Report(h.BlockersNode, "the status is blocked, but blockers is empty; add the blocker and its owner, or change the status")
	case h.Status != handoff.Blocked && len(h.Blockers) > 0:
		pass.Report(h.BlockersNode,
			"the status is %s, but a blocker is open: %s; set the status to blocked, or remove the blocker once it is cleared",
			prose.Quote(h.StatusText.Text), prose.Quote(h.Blockers[0].Text))
	}
}

func proseConflicts(pass *engine.Pass, h *handoff.Handoff) {
	if h.Status == handoff.Blocked && len(h.Blockers) == 0 {
		pass.Report(h.StatusText.Node, "the status is blocked, but nothing says by what; name the blocker and who can clear it")
	}
	claim := h.AllDone
	if h.Status == handoff.Complete {
		claim = h.StatusText
	}
	if !claim.Stated() {
		return
	}
	line := pass.File.Position(claim.Node.Range.Start).Line
	blocker := h.FirmBlocker()
	if blocker.Stated() {
		pass.Report(blocker.Node,
			"line %d calls the work complete, but this blocker is open; change the status, or mark the blocker resolved", line)
	}
	if len(h.Running) > 0 {
		pass.Report(h.Running[0].Node,
			"line %d calls the work complete, but this is still in progress; change the status, or list it as a follow-up", line)
	}
	if blocker.Stated() || len(h.Running) > 0 {
		return
	}
	if place, says := looseEnd(pass); place != nil {
		pass.Report(place, "line %d calls the work complete, but here %s; change the status, or bring this line up to date", line, says)
	}
}
