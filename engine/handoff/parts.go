package handoff

// Parts says which parts a handoff has. Saying that there are no blockers counts.
type Parts struct {
	Objective, Owner, NextStep, Blockers, Criteria, Evidence bool
	// NoBlockers is set where the document has a place for blockers, and lists none there.
	NoBlockers bool
	// Tracker is set where its handbook asks for evidence on an issue tracker.
	Tracker bool
}

// Parts returns what the handoff has, without its text.
func (h *Handoff) Parts() *Parts {
	return &Parts{
		Objective:  h.Objective.Stated(),
		Owner:      h.Owner.Stated(),
		NextStep:   len(h.NextSteps) > 0,
		Blockers:   h.BlockersNode != nil || len(h.Blockers) > 0,
		Criteria:   len(h.Criteria) > 0,
		Evidence:   len(h.Evidence) > 0,
		NoBlockers: h.BlockersNode != nil && len(h.Blockers) == 0,
		Tracker:    h.Route != nil && h.Route.TrackerMode,
	}
}
