package currency

import (
	"cmp"
	"errors"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/model"
	"github.com/handofflint/handofflint/engine/internal/verify"
	"github.com/handofflint/handofflint/engine/internal/verify/cite"
	"github.com/handofflint/handofflint/engine/internal/workspace"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// Study compares a handoff with the commits after a given one, by given weights. It is for the fitter, and needs no working tree.
type Study struct {
	judge Judge
	input Input
}

// NewStudy takes the handoff at a path of a repository.
func NewStudy(repository *repo.Repository, name string, file *tree.File, read *handoff.Handoff) *Study {
	claims := &verify.Result{Verification: handoff.Verification{Path: name}, Checkout: &workspace.Checkout{Repository: repository}}
	return &Study{input: Input{
		Document: Document{Text: file.Text, Model: read}, Claims: claims, Citations: cite.Find(file, read).Citations, Inert: strings.Clone,
	}}
}

// Outcome is what a study makes of the history up to one commit.
type Outcome struct {
	*handoff.Currency
	// Probability is the model's, that the first step was done.
	Probability float64
	// Suspects holds the terms of each commit that may have done it, by its id.
	Suspects map[string][]model.Term
}

// Between judges the handoff as if one commit had written it, and the branch stood at another.
func (s *Study) Between(written, tip string, weights model.Model) (Outcome, error) {
	c := s.judge.newComparison(s.input, weights)
	own, err := c.checkout.Recent(written, 1)
	if err != nil {
		return Outcome{}, err
	}
	c.origin = origin{written: written, revised: written, commit: &own[0]}
	c.history = c.readHistory(tip)
	if err := cmp.Or(c.history.err, c.guess()); err != nil && !errors.Is(err, errTooMany) {
		return Outcome{}, err
	}
	found := c.estimate(c.firstLeft())
	outcome := Outcome{Currency: c.result, Probability: found.probability, Suspects: map[string][]model.Term{}}
	for _, suspect := range found.suspects {
		outcome.Suspects[suspect.ID] = suspect.terms
	}
	return outcome, nil
}
