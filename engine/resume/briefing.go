package resume

import (
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
)

// Briefing is what a receiver is told besides the three answers. Like those, its texts are withheld if the handoff is suspect.
type Briefing struct {
	// ExactTime says that the handoff's time names one instant.
	ExactTime bool
	// Blockers has those that stop the work first.
	Blockers []Blocker
	// These are what git cannot tell. A suspect handoff has none.
	Constraints, Decisions, Cautions, Attempts, HowToVerify []string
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
	b := &Briefing{ExactTime: h.Updated.Earliest.Equal(h.Updated.Latest), History: r.result.Currency}
	if r.suspect {
		return b
	}
	for _, tentative := range [...]bool{false, true} {
		for _, blocker := range h.Blockers {
			if blocker.Tentative == tentative {
				b.Blockers = append(b.Blockers, Blocker{r.answer(blocker.Value), r.answer(blocker.Owner), tentative})
			}
		}
	}
	b.Constraints, b.Decisions, b.Cautions = r.allShown(h.Constraints), r.allShown(h.Decisions), r.allShown(h.Cautions)
	b.Attempts, b.HowToVerify = r.allShown(h.Attempts), r.allShown(h.HowToVerify)
	return b
}

func (r reading) allShown(values []handoff.Value) (texts []string) {
	for _, value := range values {
		texts = append(texts, r.shown(value.Text))
	}
	return slices.Compact(texts)
}
