package main

import (
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/internal/model"
)

// reading is what models that have not seen a file's owner make of it.
type reading struct {
	*labelled
	*handoff.Handoff
	study freeform.Study
}

// fitReader fits the first step, and then the objective and the state, whose features see that step. It learns
// from the files that it is told to, and returns the reading of each real one.
func fitReader(models crossed, files []*labelled, learnsFrom func(*labelled) bool) []reading {
	asked := func(question string, readings []reading) (examples []example) {
		for _, r := range readings {
			if options := r.study.Questions[question].Options; len(options) > 0 && learnsFrom(r.labelled) {
				examples = append(examples, example{r.labelled, options, r.answers(question, options)})
			}
		}
		return examples
	}
	models.fit(freeform.StepQuestion, asked(freeform.StepQuestion, readUnseen(models, files)), penalty{features: 1, words: 1})
	models.setThresholds(freeform.StepQuestion, map[string]float64{freeform.NoneThreshold: 1})
	models.setThresholds(freeform.StepQuestion, chooseThresholds(ofOthers(readUnseen(models, files))))

	readings := readUnseen(models, files)
	models.fit(freeform.ObjectiveQuestion, asked(freeform.ObjectiveQuestion, readings), penalty{features: 0.3, words: 1})

	models.fit(freeform.FinishedQuestion, asked(freeform.FinishedQuestion, readings), penalty{features: 0.5})
	return ofOthers(readUnseen(models, files))
}

func readUnseen(models crossed, files []*labelled) (readings []reading) {
	for _, l := range files {
		r := reading{labelled: l, study: freeform.Study{Models: models[l.fold()]}}
		r.Handoff = r.study.Map(l.file)
		readings = append(readings, r)
	}
	return readings
}

// ofOthers leaves out the project's own examples.
func ofOthers(readings []reading) []reading {
	return slices.DeleteFunc(readings, func(r reading) bool { return r.owner == "" })
}

// answers says which options are right. Of a range of lines that is the first entry, as the others are its details.
func (l *labelled) answers(question string, options []model.Option) []bool {
	if question == freeform.FinishedQuestion {
		return []bool{l.mayBe("finished"), l.mayBe("open") || l.mayBe("blocked")}
	}
	column := map[string]string{freeform.StepQuestion: "first_step", freeform.ObjectiveQuestion: "objective"}[question]
	isRight := make([]bool, len(options))
	if question == freeform.ObjectiveQuestion && l.column[column] == "" {
		return isRight // an example of the project's that is about steps
	}
	for _, lines := range l.spans(column) {
		if first := slices.IndexFunc(options, func(o model.Option) bool { return lines.holds(o.Line) && !o.IsLabel }); first >= 0 {
			isRight[first] = true
		}
	}
	return isRight
}

// chooseThresholds returns the lowest at which the unseen files are read well enough.
func chooseThresholds(readings []reading) map[string]float64 {
	const rightWhereSure, falselyToldOfNoStep = 0.92, 0.015
	sure := lowest(func(threshold float64) bool {
		var right share
		for _, r := range readings {
			if r.hasWork() && r.stepLine() > 0 && r.study.Sureness >= threshold {
				right.count(r.accepts("first_step", r.stepLine()))
			}
		}
		return right.value() >= rightWhereSure
	})
	none := lowest(func(threshold float64) bool {
		var wrong share
		for _, r := range readings {
			wrong.count(r.column["next_step"] == "quiet" && !r.Finished.Stated() && r.study.NoStep >= threshold)
		}
		return wrong.value() <= falselyToldOfNoStep
	})
	return map[string]float64{freeform.SureThreshold: sure, freeform.NoneThreshold: none}
}

// lowest returns the least probability from one half up at which something holds.
func lowest(holds func(threshold float64) bool) float64 {
	percent := 50.0
	for percent < 99 && !holds(percent/100) {
		percent++
	}
	return percent / 100
}
