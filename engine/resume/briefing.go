package resume

import "github.com/handofflint/handofflint/engine/handoff"

// Briefing is what a receiver is told besides the three answers. Like those, its texts are withheld if the handoff is suspect.
type Briefing struct {
	Suspect bool
	// ExactTime says that the handoff's time names one instant.
	ExactTime bool
	// Blockers has those that stop the work first.
	Blockers    []Blocker
	Constraints []string
	// History is nil outside a repository.
	History *handoff.Currency
}

// Blocker is something that stops the work or, if it is tentative, may.
type Blocker struct {
	Text, Owner string
	Tentative   bool
}

// briefing returns nil for a file that could not be read.
func (r reading) briefing() *Briefing {
	h := r.Handoff
	if h == nil {
		return nil
	}
	b := &Briefing{Suspect: r.suspect, ExactTime: h.Updated.Earliest.Equal(h.Updated.Latest), History: r.result.Currency}
	for _, tentative := range [...]bool{false, true} {
		for _, blocker := range h.Blockers {
			if blocker.Tentative == tentative {
				b.Blockers = append(b.Blockers, Blocker{r.answer(blocker.Value), r.answer(blocker.Owner), tentative})
			}
		}
	}
	for _, constraint := range h.Constraints {
		b.Constraints = append(b.Constraints, r.shown(constraint.Text))
	}
	return b
}
