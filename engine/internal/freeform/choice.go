package freeform

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/model"
	"github.com/handofflint/handofflint/engine/tree"
)

// The questions that fitted models answer, and their thresholds.
const (
	StepQuestion      = "first step"
	ObjectiveQuestion = "objective"
	FinishedQuestion  = "finished"

	// SureThreshold is how likely a first step must be to be quoted as the one to start at.
	SureThreshold = "sure"
	// NoneThreshold is how likely it must be that there is no step, for the writer to be told so.
	NoneThreshold = "none"
)

// feature is a row of a table: something that may hold of an option, under a name that a stranger understands.
type feature[T any] struct {
	name  string
	holds func(T) bool
}

func addFeatures[T any](terms []model.Term, table []feature[T], option T) []model.Term {
	for _, row := range table {
		if row.holds(option) {
			terms = append(terms, model.Term{Name: model.Name{Text: row.name}, Value: 1})
		}
	}
	return terms
}

// question is a choice of one candidate, or of none.
type question struct {
	name    string
	options []*candidate
	// These append the terms of a candidate, those that all under one label share, and those of choosing none.
	ofCandidate func(*candidate, []model.Term) []model.Term
	ofPlace     func(*place, []model.Term) []model.Term
	ofNone      []model.Term
	// isChosen is asked once the handoff is read.
	isChosen func(*candidate) bool
}

// odds holds the probability of each option of a question, and last that of none.
type odds []float64

func (o odds) none() float64 { return o[len(o)-1] }

// likeliest returns the indexes of the options, the likeliest first.
func (o odds) likeliest() []int {
	order := make([]int, len(o)-1)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(o[b], o[a]) })
	return order
}

func (m *mapper) modelOf(question string) model.Model {
	if m.study != nil {
		return m.study.Models[question]
	}
	return model.Shipped()[question]
}

// weigh returns the odds, and notes the best two options in the model for people to read.
func (m *mapper) weigh(q question) odds {
	weights := m.modelOf(q.name)
	scores, ofPlace := make(odds, len(q.options)+1), map[*place]float64{}
	var terms []model.Term
	bestPlace := math.Inf(-1)
	for _, c := range q.options {
		if _, known := ofPlace[c.under]; !known {
			terms = q.ofPlace(c.under, terms[:0])
			ofPlace[c.under] = weights.Score(terms)
			bestPlace = max(bestPlace, ofPlace[c.under])
		}
	}
	for i, c := range q.options {
		// Under labels that are this much less likely, only an entry with a label of its own can catch up.
		const outOfReach = 5
		scores[i] = ofPlace[c.under]
		if c.says != 0 || scores[i] > bestPlace-outOfReach {
			terms = q.ofCandidate(c, terms[:0])
			scores[i] += weights.Score(terms)
		}
	}
	scores[len(q.options)] = weights.Score(q.ofNone)
	model.Softmax(scores)

	termsOf := func(c *candidate) []model.Term { return q.ofCandidate(c, q.ofPlace(c.under, nil)) }
	m.Choices = append(m.Choices, func() handoff.Choice {
		choice := handoff.Choice{Field: q.name, None: scores.none()}
		for _, i := range scores.likeliest()[:min(len(q.options), 2)] {
			c := q.options[i]
			choice.Candidates = append(choice.Candidates, handoff.Candidate{
				Value: c.Value, Chosen: q.isChosen(c), Probability: scores[i], Reasons: reasonsOf(weights, termsOf(c)),
			})
		}
		return choice
	})
	if m.study != nil {
		var asked model.Question
		for _, c := range q.options {
			line := m.file.Position(c.Node.Range.Start).Line
			asked.Options = append(asked.Options, model.Option{Line: line, Terms: termsOf(c), IsLabel: q.name == StepQuestion && c.role == labelEntry})
		}
		asked.Options = append(asked.Options, model.Option{Terms: q.ofNone})
		m.study.Questions[q.name] = asked
	}
	return scores
}

// reasonsOf returns the terms that count most for and against an option.
func reasonsOf(weights model.Model, terms []model.Term) []handoff.Reason {
	const mostReasons = 8
	var reasons []handoff.Reason
	for _, term := range terms {
		if weight := weights.Weights[term.Name] * term.Value; weight != 0 {
			text := term.Text
			if term.Place != "" {
				text = fmt.Sprintf("the word %q (%s)", term.Text, term.Place)
			}
			reasons = append(reasons, handoff.Reason{Text: text, Weight: weight})
		}
	}
	slices.SortStableFunc(reasons, func(a, b handoff.Reason) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return reasons[:min(len(reasons), mostReasons)]
}

// Study reads a file with given models, and keeps the questions that they were asked. It is for the fitter.
type Study struct {
	Models    model.Set
	Questions map[string]model.Question
	// Sureness is how likely the first step is to be right, and NoStep how likely it is that there is none.
	Sureness, NoStep float64
}

// Map is like the function [Map].
func (s *Study) Map(file *tree.File) *handoff.Handoff {
	s.Questions = map[string]model.Question{}
	m := newMapper(file, nil)
	m.study = s
	m.readProse()
	s.Sureness, s.NoStep = m.sureness, m.noStep
	return m.Handoff
}
