package main

import (
	"hash/fnv"
	"maps"
	"slices"
	"sync"

	"github.com/handofflint/handofflint/engine/internal/model"
)

const folds = 5

// crossed holds for each fold the models that were fitted without it, and last those that were fitted on all.
type crossed []model.Set

func newCrossed() (models crossed) {
	for range folds + 1 {
		models = append(models, model.Set{})
	}
	return models
}

// fold returns the one in which a file is scored. All files of an owner are in one, as they are alike.
// The project's own examples are in none.
func (l *labelled) fold() int {
	if l.owner == "" {
		return folds
	}
	return l.hash() % folds
}

// hash spreads the owners evenly, without regard to their files.
func (l *labelled) hash() int {
	hash := fnv.New32a()
	hash.Write([]byte(l.owner))
	return int(hash.Sum32() >> 8)
}

func (c crossed) fit(question string, examples []example, strength penalty) {
	var group sync.WaitGroup
	for fold, set := range c {
		isLeftOut := func(e example) bool { return e.fold() == fold && fold < folds || !slices.Contains(e.isRight, true) }
		group.Go(func() { set[question] = fit(slices.DeleteFunc(slices.Clone(examples), isLeftOut), strength) })
	}
	group.Wait()
}

func (c crossed) setThresholds(question string, thresholds map[string]float64) {
	for _, set := range c {
		maps.Copy(set[question].Thresholds, thresholds)
	}
}
