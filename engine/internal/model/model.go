// Package model scores the options of a question by fitted weights. The probabilities are their softmax,
// so a question of yes or no is one with two options, of which "no" has no terms. The command fit makes the weights.
package model

import (
	"math"
	"slices"
)

// Name is what a weight belongs to: a feature or, with a place such as "label", a word.
type Name struct{ Place, Text string }

func (n Name) String() string {
	if n.Place == "" {
		return n.Text
	}
	return n.Place + " " + wordMark + n.Text
}

const wordMark = "~ "

// Term is a feature that holds of an option, and how strongly.
type Term struct {
	Name
	Value float64
}

// AddWords appends a term for each word. Their weight is shared out, so that a long text does not count for more.
func AddWords(terms []Term, place string, words []string) []Term {
	share := 1 / math.Sqrt(float64(len(words)))
	for _, word := range words {
		terms = append(terms, Term{Name{place, word}, share})
	}
	return terms
}

// Model answers one question.
type Model struct {
	Weights map[Name]float64
	// Thresholds holds the probabilities at which the answer changes, by their names.
	Thresholds map[string]float64
}

// Score returns the sum of the terms' weights.
func (m Model) Score(terms []Term) (score float64) {
	for _, term := range terms {
		score += m.Weights[term.Name] * term.Value
	}
	return score
}

// Probability returns that of "yes", where the terms are those of a question of yes or no.
func (m Model) Probability(terms []Term) float64 { return 1 / (1 + math.Exp(-m.Score(terms))) }

// Softmax turns scores into probabilities, in place.
func Softmax(scores []float64) {
	highest, sum := slices.Max(scores), 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - highest)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}

// Question is what a model is asked about one document, as the fitter sees it.
type Question struct{ Options []Option }

// Option is one answer. Line is where it stands, and 0 for the answer "none".
type Option struct {
	Line  int
	Terms []Term
	// IsLabel marks a line such as "Next steps", which only leads to an answer.
	IsLabel bool
}
