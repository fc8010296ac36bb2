package freeform

import "github.com/handofflint/handofflint/engine/handoff"

// sign is a named piece of evidence, and its weight.
type sign = handoff.Reason

// candidate is a text that may be the answer.
type candidate struct {
	handoff.Candidate
	score int
}

func newCandidate(value handoff.Value, first sign) candidate {
	c := candidate{Candidate: handoff.Candidate{Value: value}}
	c.weigh(true, first)
	return c
}

// weigh adds a sign, if it holds.
func (c *candidate) weigh(holds bool, evidence sign) {
	if holds {
		c.Reasons = append(c.Reasons, evidence)
		c.score += evidence.Weight
	}
}

// ranking keeps the two best candidates. Of two that are equal, the one offered first stays ahead.
type ranking struct {
	best, second candidate
	offered      int
}

// offer reports whether the candidate has taken the lead.
func (r *ranking) offer(c candidate) (leads bool) {
	r.offered++
	switch {
	case r.offered == 1 || c.score > r.best.score:
		if c.Node != r.best.Node {
			r.second = r.best
		}
		r.best = c
		return true
	case c.Node != r.best.Node && (r.second.Node == nil || c.score > r.second.score):
		r.second = c
	}
	return false
}

// reaches reports whether the best candidate has at least a score.
func (r *ranking) reaches(score int) bool { return r.offered > 0 && r.best.score >= score }

// decide returns the best candidate if it is good enough, and notes in the model how the choice went.
func (m *mapper) decide(field string, r *ranking, needed int) (handoff.Value, bool) {
	if r.offered == 0 {
		return handoff.Value{}, false
	}
	choice := handoff.Choice{Field: field, Needed: needed, Candidates: []handoff.Candidate{r.best.Candidate}}
	if r.second.Node != nil {
		choice.Candidates = append(choice.Candidates, r.second.Candidate)
	}
	m.Choices = append(m.Choices, choice)
	if !r.reaches(needed) {
		return handoff.Value{}, false
	}
	return r.best.Value, true
}
