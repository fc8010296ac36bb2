package cli

import (
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

func showDocument(document *engine.Document) shownDocument {
	h := document.Handoff
	if h == nil {
		h = &handoff.Handoff{}
	}
	show := shower{document.File}
	return shownDocument{
		File:             document.Path,
		Dialect:          document.Dialect,
		Error:            show.fault(),
		Title:            show.plain(h.Title),
		Objective:        show.plain(h.Objective),
		Owner:            show.plain(h.Owner),
		Status:           show.noted(h.StatusText, string(h.Status)),
		Finished:         show.plain(h.Finished),
		Updated:          show.plain(h.Updated.Value),
		Branch:           show.plain(h.Branch),
		Commit:           show.plain(h.Commit),
		AllDone:          show.plain(h.AllDone),
		DoubtfulStep:     show.plain(h.DoubtfulStep),
		NextSteps:        showAll(h.NextSteps, show.plain),
		Blockers:         showAll(h.Blockers, show.blocker),
		Criteria:         showAll(h.Criteria, show.criterion),
		Running:          showAll(h.Running, show.plain),
		Completed:        showAll(h.Completed, show.plain),
		Evidence:         showAll(h.Evidence, show.reference),
		Inputs:           showAll(h.Inputs, show.reference),
		Constraints:      showAll(h.Constraints, show.plain),
		Decisions:        showAll(h.Decisions, show.plain),
		CriteriaEvidence: show.criteriaEvidence(h.Criteria),
		Unfilled:         showAll(h.Unfilled, show.slot),
		Entries:          showAll(h.Entries, show.entry),
		Citations:        showAll(document.Citations(), show.citation),
		Details:          append(showAll(details(h), show.keyed), showAll(bullets(h.Route), show.bullet)...),
	}
}

// shower gives the values of one file their positions and notes. A value that is not stated becomes nil.
type shower struct{ file *tree.File }

func (s shower) noted(value handoff.Value, note string) *shownValue {
	if !value.Stated() {
		return nil
	}
	shown := showValue(s.file, value, note)
	return &shown
}

func (s shower) plain(value handoff.Value) *shownValue { return s.noted(value, "") }

// keyed notes where the value stands, for a list whose values are of different kinds.
func (s shower) keyed(value handoff.Value) *shownValue {
	shown := s.plain(value)
	if shown != nil {
		shown.Note = shown.Location
	}
	return shown
}

// slot notes the label that a value was left unfilled under, as "Owner" in "Owner: TBD".
func (s shower) slot(value handoff.Value) *shownValue {
	if !value.Stated() {
		return nil
	}
	return s.noted(value, value.Node.Key)
}

func (s shower) fault() *shownValue {
	fault := s.file.Fault
	if fault == nil {
		return nil
	}
	at := s.file.Position(fault.Range.Start)
	return &shownValue{Text: fault.Message, Location: "$", Line: at.Line, Column: at.Column}
}

func (s shower) reference(r handoff.Reference) *shownValue {
	return s.noted(r.Value, r.Path.Text+r.URL.Text)
}

func (s shower) bullet(b handoff.Bullet) *shownValue { return s.noted(b.Value, b.Label) }

func (s shower) entry(e handoff.Entry) *shownValue {
	if e.Past {
		return s.noted(e.Value, "past")
	}
	return s.noted(e.Value, "newest")
}

func (s shower) blocker(b handoff.Blocker) *shownValue {
	if b.Tentative {
		return s.noted(b.Value, "may not block")
	}
	return s.noted(b.Value, b.Owner.Text)
}

func (s shower) criterion(c handoff.Criterion) *shownValue {
	switch c.Met {
	case tree.Checked:
		return s.noted(c.Value, "met")
	case tree.Unchecked:
		return s.noted(c.Value, "unmet")
	}
	return s.plain(c.Value)
}

func (s shower) criteriaEvidence(criteria []handoff.Criterion) []shownValue {
	shown := []shownValue{}
	for _, criterion := range criteria {
		note := "for: " + prose.Shorten(criterion.Text, 80)
		cited := showAll(criterion.Cites, func(label handoff.Value) *shownValue { return s.noted(label, note) })
		shown = append(shown, cited...)
	}
	return shown
}

func (s shower) citation(c handoff.Citation) *shownValue {
	if c.Optional {
		return nil
	}
	return s.noted(c.Value, string(c.Kind))
}

func showValue(file *tree.File, value handoff.Value, note string) shownValue {
	at := file.Position(value.Node.Head().Start)
	return shownValue{value.Text, note, value.Node.Location(), at.Line, at.Column}
}

// details lists the values that only one dialect has.
func details(h *handoff.Handoff) []handoff.Value {
	switch {
	case h.Route != nil:
		r := h.Route
		route := []handoff.Value{r.Producer, r.Next, r.Close, r.Epic, r.Story}
		rest := []handoff.Value{r.StoryTitle, r.Reason, r.Status, r.ScopeSHA, r.PriorSHA, r.TrackerIssue, r.TrackerURL, r.Mangled}
		return slices.Concat(route, r.Remaining, rest, r.Refusals)
	case h.Packet != nil:
		return slices.Concat(h.Packet.Assumptions, h.Packet.Risks)
	case h.Record != nil:
		r := h.Record
		return []handoff.Value{r.Topic, r.Created.Value, r.Resumed.Value, r.Completed.Value, r.Superseded.Value, r.SupersededBy}
	case h.Task != nil:
		t := h.Task
		return slices.Concat([]handoff.Value{t.ID}, t.Blocks, t.BlockedBy, []handoff.Value{t.Subject, t.Description})
	}
	return nil
}

// bullets lists the entries of the blocks in a routed handoff's body.
func bullets(route *handoff.Route) []handoff.Bullet {
	if route == nil {
		return nil
	}
	var all []handoff.Bullet
	for _, block := range []*handoff.Block{route.Evidence, route.WorkPacket, route.Dropped, route.Dispatcher} {
		if block != nil {
			all = append(all, block.Bullets...)
		}
	}
	return all
}

func showAll[T any](list []T, show func(T) *shownValue) []shownValue {
	shown := []shownValue{}
	for _, entry := range list {
		if value := show(entry); value != nil {
			shown = append(shown, *value)
		}
	}
	return shown
}
