package script

import (
	"go.starlark.net/starlark"

	"github.com/handofflint/handofflint/engine/handoff"
)

// This file lists what scripts can read of the model. A name that is released stays for good,
// so a new field of the model reaches scripts only when it is added here, and to the manual.

func (c *call) model(h *handoff.Handoff) starlark.Value {
	return c.group("handoff", attributes{
		"dialect":         constant(text(h.Dialect)),
		"title":           c.stated(h.Title),
		"objective":       c.stated(h.Objective),
		"owner":           c.stated(h.Owner),
		"status":          constant(text(h.Status)),
		"status_text":     c.stated(h.StatusText),
		"finished":        c.stated(h.Finished),
		"next_steps":      each(h.NextSteps, c.entry),
		"completed":       each(h.Completed, c.entry),
		"running":         each(h.Running, c.entry),
		"blockers":        each(h.Blockers, c.blocker),
		"criteria":        each(h.Criteria, c.criterion),
		"evidence":        each(h.Evidence, c.reference),
		"inputs":          each(h.Inputs, c.reference),
		"constraints":     each(h.Constraints, c.entry),
		"decisions":       each(h.Decisions, c.entry),
		"entries":         each(h.Entries, c.logEntry),
		"next_steps_node": constant(c.node(h.NextStepsNode)),
		"blockers_node":   constant(c.node(h.BlockersNode)),
		"unfilled":        each(h.Unfilled, c.entry),
		"updated":         c.time(h.Updated),
		"branch":          c.stated(h.Branch),
		"commit":          c.stated(h.Commit),
		"route":           optional(h.Route, c.route),
		"packet":          optional(h.Packet, c.packet),
		"record":          optional(h.Record, c.record),
		"task":            optional(h.Task, c.task),
	})
}

func (c *call) blocker(b handoff.Blocker) starlark.Value {
	return c.placedAs("blocker", b.Value, attributes{
		"owner":     c.stated(b.Owner),
		"tentative": constant(starlark.Bool(b.Tentative)),
	})
}

func (c *call) logEntry(e handoff.Entry) starlark.Value {
	return c.placedAs("log_entry", e.Value, attributes{
		"written": c.time(e.Written),
		"past":    constant(starlark.Bool(e.Past)),
	})
}

func (c *call) criterion(criterion handoff.Criterion) starlark.Value {
	return c.placedAs("criterion", criterion.Value, attributes{
		"element":    constant(c.node(criterion.Element)),
		"met":        constant(checked(criterion.Met)),
		"met_node":   constant(c.node(criterion.MetNode)),
		"cites":      each(criterion.Cites, c.entry),
		"cites_node": constant(c.node(criterion.CitesNode)),
	})
}

func (c *call) reference(r handoff.Reference) starlark.Value {
	return c.placedAs("reference", r.Value, attributes{
		"path": c.stated(r.Path),
		"url":  c.stated(r.URL),
	})
}

func (c *call) time(t handoff.Time) attribute {
	if !t.Stated() {
		return constant(starlark.None)
	}
	return lazy(func() starlark.Value {
		return c.placedAs("time", t.Value, attributes{
			"valid":    constant(starlark.Bool(t.Valid)),
			"earliest": constant(seconds(t.Earliest)),
			"latest":   constant(seconds(t.Latest)),
		})
	})
}

func (c *call) citation(cited handoff.Citation) starlark.Value {
	return c.placedAs("citation", cited.Value, citationAttributes(cited))
}

func citationAttributes(cited handoff.Citation) attributes {
	return attributes{
		"kind":     constant(text(cited.Kind)),
		"line":     constant(starlark.MakeInt(cited.Line)),
		"declared": constant(starlark.Bool(cited.Declared)),
		"optional": constant(starlark.Bool(cited.Optional)),
		"loose":    constant(starlark.Bool(cited.Loose)),
		"done":     constant(starlark.Bool(cited.Done)),
	}
}

func (c *call) route(r *handoff.Route) starlark.Value {
	return c.group("route", attributes{
		"mangled":         c.stated(r.Mangled),
		"producer":        c.stated(r.Producer),
		"next":            c.stated(r.Next),
		"reason":          c.stated(r.Reason),
		"status":          c.stated(r.Status),
		"close":           c.stated(r.Close),
		"scope_sha":       c.stated(r.ScopeSHA),
		"prior_sha":       c.stated(r.PriorSHA),
		"epic":            c.stated(r.Epic),
		"story":           c.stated(r.Story),
		"story_title":     c.stated(r.StoryTitle),
		"remaining":       each(r.Remaining, c.entry),
		"remaining_node":  constant(c.node(r.RemainingNode)),
		"tracker_issue":   c.stated(r.TrackerIssue),
		"tracker_url":     c.stated(r.TrackerURL),
		"tracker_mode":    constant(starlark.Bool(r.TrackerMode)),
		"evidence":        optional(r.Evidence, c.block),
		"work_packet":     optional(r.WorkPacket, c.block),
		"dropped":         optional(r.Dropped, c.block),
		"dispatcher":      optional(r.Dispatcher, c.block),
		"refusals":        each(r.Refusals, c.entry),
		"evidence_commit": c.stated(r.EvidenceCommit),
	})
}

func (c *call) block(b *handoff.Block) starlark.Value {
	return c.group("block", attributes{
		"node":    constant(c.node(b.Node)),
		"bullets": each(b.Bullets, c.bullet),
	})
}

func (c *call) bullet(b handoff.Bullet) starlark.Value {
	return c.placedAs("bullet", b.Value, attributes{"label": constant(text(b.Label))})
}

func (c *call) packet(p *handoff.Packet) starlark.Value {
	return c.group("packet", attributes{
		"assumptions": each(p.Assumptions, c.entry),
		"risks":       each(p.Risks, c.entry),
		"token":       constant(c.node(p.Token)),
		"token_hash":  constant(text(p.TokenHash)),
		"token_fault": constant(text(p.TokenFault)),
	})
}

func (c *call) record(r *handoff.Record) starlark.Value {
	return c.group("record", attributes{
		"topic":         c.stated(r.Topic),
		"created":       c.time(r.Created),
		"resumed":       c.time(r.Resumed),
		"completed":     c.time(r.Completed),
		"superseded":    c.time(r.Superseded),
		"superseded_by": c.stated(r.SupersededBy),
		"successor":     constant(text(r.Successor)),
		"work":          each(r.Work, text),
		"references":    each(r.References, text),
	})
}

func (c *call) task(t *handoff.Task) starlark.Value {
	return c.group("task", attributes{
		"id":          c.stated(t.ID),
		"subject":     c.stated(t.Subject),
		"description": c.stated(t.Description),
		"blocks":      each(t.Blocks, c.entry),
		"blocked_by":  each(t.BlockedBy, c.entry),
	})
}
