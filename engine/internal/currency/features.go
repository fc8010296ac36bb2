package currency

import (
	"math"

	"github.com/handofflint/handofflint/engine/internal/model"
)

// This file has what the model can see of a step and a commit. The weights are in engine/internal/model/weights.txt.

// The question that the model answers, and its thresholds.
const (
	Question = "step done"
	// DoubtThreshold is how likely it must be that a step was done for the handoff not to be called current.
	DoubtThreshold = "doubt"
	// DoneThreshold is how likely it must be for the step to look done.
	DoneThreshold = "looks done"
)

// pair is a step, and a commit that may have done it.
type pair struct {
	*comparison
	wording
	event *event
}

type feature struct {
	name  string
	value func(pair) float64
}

// ties holds the features by which a commit points to one step rather than another.
var ties = []feature{
	{"the rare words that its subject shares with the step", pair.inSubject},
	{"how much of the step its subject or a line of its body says", pair.coverage},
	{"the rare words that the names of its files share with the step", pair.inFileNames},

	{"it changes a file that the step names", func(p pair) float64 { return indicator(firstNamed(p.paths, p.event.files.work) != "") }},
}

// circumstances holds the other features of a commit.
var circumstances = []feature{
	{"any commit", func(pair) float64 { return 1 }},
	{"how many files of code it changes", func(p pair) float64 { return math.Log1p(min(float64(len(p.event.files.code)), 30)) }},
	{"the reader is not sure of the step", func(p pair) float64 { return indicator(p.Model.Unsure || len(p.steps) == 0) }},
	{"the step is to finish or to check something", func(p pair) float64 { return indicator(p.toGoOn) }},
}

// lateness is the term for a commit with so many before it. The labels reach twelve commits, so all later ones count alike.
func lateness(before int) model.Term {
	const labelled = 12
	return model.Term{Name: model.Name{Text: "how many commits came before it"}, Value: math.Log(float64(min(before+1, labelled)))}
}

func (p pair) termsOf(table []feature) (found []model.Term) {
	for _, row := range table {
		found = append(found, model.Term{Name: model.Name{Text: row.name}, Value: row.value(p)})
	}
	return found
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (p pair) inSubject() (most float64) {
	for _, commit := range p.event.commits {
		most = max(most, p.weigh(p.whole, p.messageOf(commit).subject.has))
	}
	return math.Log1p(most)
}

func (p pair) coverage() (most float64) {
	for _, commit := range p.event.commits {
		said := p.messageOf(commit)
		for _, line := range append([]terms{said.subject}, said.body()...) {
			most = max(most, p.weigh(p.gist, line.has))
		}
	}
	if most == 0 {
		return 0
	}
	return most / p.weigh(p.gist, p.gist.has)
}

func (p pair) inFileNames() float64 {
	// Among very many files, some fit anything.
	const mostFiles = 15
	names := terms{}
	for _, name := range atMost(p.event.files.work, mostFiles) {
		names.addWords(stem(name))
	}
	return math.Log1p(p.weigh(p.gist, names.has))
}

// weigh returns the weight of the terms that a test accepts. The more earlier subjects hold a term, the less it weighs.
func (c *comparison) weigh(t terms, accepts func(term string) bool) float64 {
	// Whole thousandths add up to the same in any order, which a map's is.
	thousandths := 0
	for term, weight := range t {
		if accepts(term) {
			thousandths += int(1000 * weight / (1 + float64(c.history.common()[term])/2))
		}
	}
	return float64(thousandths) / 1000
}
