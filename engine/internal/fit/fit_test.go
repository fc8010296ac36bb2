package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine/internal/freeform"
	"github.com/handofflint/handofflint/engine/internal/model"
	"github.com/handofflint/handofflint/engine/tree"
)

func TestTheShippedWeightsReadTheOwnExamples(t *testing.T) {
	files, err := readOwn("../../../testdata/labels/own.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var figures readerFigures
	for _, r := range readUnseen(slices.Repeat(crossed{model.Shipped()}, folds+1), files) {
		misses := figures.add(r)
		if slices.Contains(misses, "yet sure") || !r.mayBe(r.state()) {
			t.Error(r.labelled, misses)
		} else if len(misses) > 0 {
			t.Log(r.labelled, misses)
		}
	}
	// Some examples differ only in which of their rival lists is meant, so that the reader learns to doubt.
	if figures.bestGuess.of < 80 || figures.bestGuess.value() < 0.9 || figures.inPassages.value() < 0.97 || figures.objective.value() < 0.95 {
		t.Errorf("best guess %s, in the passages %s, objective %s", figures.bestGuess, figures.inPassages, figures.objective)
	}
}

// planted makes two files for each owner. The step stands under "Walrus", first in one file and second in the other.
func planted(owners int) (files []*labelled) {
	for i := range 2 * owners {
		owner := fmt.Sprint("owner", i/2)
		sections, line := []string{"## Walrus\n\n- [ ] Paint it\n\n", "## Heron\n\n- [ ] Paint it\n\n"}, "3"
		if i%2 == 1 {
			slices.Reverse(sections)
			line = "7"
		}
		files = append(files, &labelled{
			file:  tree.Parse("HANDOFF.md", []byte(strings.Join(sections, ""))),
			owner: owner, column: map[string]string{"state": "open", "first_step": line, "objective": "-"},
		})
	}
	return files
}

func all(*labelled) bool { return true }

func TestTheFitterLearnsWhatWasPlanted(t *testing.T) {
	models := newCrossed()
	var figures readerFigures
	for _, r := range fitReader(models, planted(20), all) {
		figures.add(r)
	}
	if figures.bestGuess != (share{40, 40}) {
		t.Errorf("of unseen owners, the best guess is right in %s", figures.bestGuess)
	}
	weights := models[folds][freeform.StepQuestion].Weights
	if walrus, heron := weights[model.Name{Place: "heading", Text: "walrus"}], weights[model.Name{Place: "heading", Text: "heron"}]; walrus < heron+1 {
		t.Errorf("the planted word weighs %v, and the other %v", walrus, heron)
	}
}

func TestTheSameInputGivesTheSameFile(t *testing.T) {
	first, second := newCrossed(), newCrossed()
	fitReader(first, planted(12), all)
	fitReader(second, planted(12), all)
	if diff := cmp.Diff(first[folds].Format(), second[folds].Format()); diff != "" {
		t.Error(diff)
	}
}

// yesTo makes an example whose answer is yes, with one term.
func yesTo(owner string, name model.Name) example {
	options := []model.Option{{Terms: []model.Term{{Name: name, Value: 1}}}, {}}
	return example{&labelled{owner: owner}, options, []bool{true, false}}
}

func TestAFoldNeverSeesTheOwnersThatItScores(t *testing.T) {
	examples := []example{yesTo("", model.Name{Text: "ours"})}
	for i := range 60 {
		owner := fmt.Sprint("owner", i/2)
		examples = append(examples, yesTo(owner, model.Name{Text: owner}))
	}
	models := newCrossed()
	models.fit("question", examples, penalty{features: 1})
	used := map[int]bool{}
	for _, e := range examples {
		used[e.fold()] = true
		for fold, set := range models {
			isKnown, isScoredHere := set["question"].Score(e.options[0].Terms) > 0, e.owner != "" && fold == e.fold()
			if isKnown == isScoredHere {
				t.Errorf("that fold %d knows %q of fold %d is %t", fold, e.owner, e.fold(), isKnown)
			}
		}
	}
	if len(used) != folds+1 {
		t.Errorf("the folds in use are %v", used)
	}
}

func TestAWordNeedsFiveOwners(t *testing.T) {
	common, rare := model.Name{Place: "word", Text: "common"}, model.Name{Place: "word", Text: "rare"}
	var examples []example
	for i := range 20 {
		examples = append(examples, yesTo(fmt.Sprint(i%5), common), yesTo(fmt.Sprint(i%4), rare))
	}
	if got := slices.Collect(maps.Keys(fit(examples, penalty{words: 1}).Weights)); !slices.Equal(got, []model.Name{common}) {
		t.Errorf("there are weights for %v", got)
	}
}

func TestSureIsAsLowAsKeepsItRight(t *testing.T) {
	var readings []reading
	for percent := 50; percent < 100; percent++ {
		l := &labelled{file: tree.Parse("a.md", []byte("Next step: Paint\n")), column: map[string]string{"state": "open", "first_step": "9"}}
		if percent >= 75 {
			l.column["first_step"] = "1"
		}
		readings = append(readings, reading{l, freeform.Map(l.file, nil), freeform.Study{Sureness: float64(percent) / 100}})
	}
	// Beside 25 right ones, two wrong ones leave 92.6%, and three 89.3%.
	if got := chooseThresholds(readings)[freeform.SureThreshold]; got != 0.73 {
		t.Errorf("the threshold is %v", got)
	}
}

func TestBadLabelsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                      "labels.tsv",
		"repo\tpath\nbus/map\n": "line 2",
		"repo\tpath\tcommit\nbus/map\tHANDOFF.md\t1a2b3c4\n": "bus+map",
	} {
		folder := t.TempDir()
		labels := filepath.Join(folder, "labels.tsv")
		if err := os.WriteFile(labels, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := readLabelled(labels, folder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}
