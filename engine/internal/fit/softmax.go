package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/handofflint/handofflint/engine/internal/model"
)

// example is a question, and which of its options are right.
type example struct {
	*labelled
	options []model.Option
	isRight []bool
}

// weight is how many times an example counts. The project's own are few, and their answers beyond doubt.
func (e example) weight() float64 {
	if e.owner == "" {
		return 3
	}
	return 1
}

// penalty is how strongly the weights are drawn towards zero. Words are many and rare, so they may need more than features do.
type penalty struct{ features, words float64 }

// fit returns the weights under which the right options are likeliest, less the penalty on their squares.
func fit(examples []example, strength penalty) model.Model {
	names := namesOf(examples)
	loss := newLoss(examples, names, strength)
	fitted := model.Model{Weights: map[model.Name]float64{}, Thresholds: map[string]float64{}}
	if len(names) == 0 {
		return fitted
	}
	// The search may stop because it cannot improve, which is an error to the library and a result to us.
	result, _ := optimize.Minimize(
		optimize.Problem{Func: loss.at, Grad: loss.gradientAt}, make([]float64, len(names)),
		&optimize.Settings{GradientThreshold: 0.02, MajorIterations: 300}, &optimize.LBFGS{},
	)
	for i, name := range names {
		const faint = 0.05
		if weight := math.Round(result.X[i]*100) / 100; math.Abs(weight) >= faint {
			fitted.Weights[name] = weight
		}
	}
	return fitted
}

// namesOf returns the features, and the words that at least five owners use, in the order of their first use.
func namesOf(examples []example) (names []model.Name) {
	const leastOwners = 5
	owners := map[model.Name][]string{}
	for _, e := range examples {
		for _, option := range e.options {
			for _, term := range option.Terms {
				known := owners[term.Name]
				if len(known) == leastOwners || slices.Contains(known, e.owner) {
					continue
				}
				owners[term.Name] = append(known, e.owner)
				if isFeature := term.Place == ""; isFeature && len(known) == 0 || !isFeature && len(known) == leastOwners-1 {
					names = append(names, term.Name)
				}
			}
		}
	}
	return names
}

// loss is the function to minimise, with the terms' names turned into indexes.
type loss struct {
	examples  []indexedExample
	strengths []float64
	// The library asks for the value and the gradient apart, and they are computed together.
	weights, gradient []float64
	value             float64
}

type indexedExample struct {
	options [][]indexedTerm
	isRight []bool
	weight  float64
}

type indexedTerm struct {
	index int32
	value float32
}

func newLoss(examples []example, names []model.Name, strength penalty) *loss {
	l := &loss{gradient: make([]float64, len(names))}
	indexes := map[model.Name]int32{}
	for i, name := range names {
		indexes[name] = int32(i)
		l.strengths = append(l.strengths, strength.words)
		if name.Place == "" {
			l.strengths[i] = strength.features
		}
	}
	for _, e := range examples {
		options := make([][]indexedTerm, len(e.options))
		for i, option := range e.options {
			for _, term := range option.Terms {
				if index, ok := indexes[term.Name]; ok {
					options[i] = append(options[i], indexedTerm{index, float32(term.Value)})
				}
			}
		}
		l.examples = append(l.examples, indexedExample{options, e.isRight, e.weight()})
	}
	return l
}

func (l *loss) gradientAt(gradient, weights []float64) {
	l.at(weights)
	copy(gradient, l.gradient)
}

func (l *loss) at(weights []float64) float64 {
	if slices.Equal(weights, l.weights) {
		return l.value
	}
	l.weights, l.value = append(l.weights[:0], weights...), 0
	for i, weight := range weights {
		l.value += l.strengths[i] * weight * weight / 2
		l.gradient[i] = l.strengths[i] * weight
	}
	for _, e := range l.examples {
		l.add(e)
	}
	return l.value
}

// add counts the surprise at one example: the negative logarithm of the probability that all its right options have together.
func (l *loss) add(e indexedExample) {
	odds := make([]float64, len(e.options))
	for i, terms := range e.options {
		for _, term := range terms {
			odds[i] += l.weights[term.index] * float64(term.value)
		}
	}
	model.Softmax(odds)
	right := math.SmallestNonzeroFloat64
	for i, probability := range odds {
		if e.isRight[i] {
			right += probability
		}
	}
	l.value -= e.weight * math.Log(right)
	for i, slope := range odds {
		if e.isRight[i] {
			slope -= odds[i] / right
		}
		for _, term := range e.options[i] {
			l.gradient[term.index] += e.weight * slope * float64(term.value)
		}
	}
}
