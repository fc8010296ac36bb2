package model

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestASetSurvivesItsFile(t *testing.T) {
	set := Set{
		"first step": {
			Weights:    map[Name]float64{{Text: "it is a row"}: 1.25, {"word", "row"}: -0.5, {"heading above", "下一步"}: 0.07, {"word", "threshold"}: 2},
			Thresholds: map[string]float64{"sure": 0.76, "looks done": 0.5},
		},
		"finished": {Weights: map[Name]float64{}, Thresholds: map[string]float64{}},
	}
	// Git may check the file out with the line ends of Windows.
	for _, lineEnd := range []string{"\n", "\r\n"} {
		if diff := cmp.Diff(set, Parse(strings.ReplaceAll(set.Format(), "\n", lineEnd))); diff != "" {
			t.Errorf("with %q: %s", lineEnd, diff)
		}
	}
}

func TestTheShippedFileIsSmallAndAsTheFitterWritesIt(t *testing.T) {
	if len(weightsFile) >= 300_000 {
		t.Errorf("it has %d bytes", len(weightsFile))
	}
	if diff := cmp.Diff(strings.ReplaceAll(weightsFile, "\r", ""), Shipped().Format()); diff != "" {
		t.Error(diff)
	}
}

func TestScoresAndProbabilities(t *testing.T) {
	m := Model{Weights: map[Name]float64{{Text: "it is a row"}: 1, {"word", "fix"}: 4, {"heading", "the"}: 9}}
	terms := AddWords([]Term{{Name{Text: "it is a row"}, 1}}, "word", []string{"fix", "the", "ticket", "gate"})
	yesOrNo, huge := []float64{3, 0}, []float64{1000, 1000 + math.Log(3)}
	Softmax(yesOrNo)
	Softmax(huge)
	got := []float64{m.Score(terms), m.Probability(terms), m.Probability(nil), huge[0], huge[1]}
	if diff := cmp.Diff([]float64{3, yesOrNo[0], 0.5, 0.25, 0.75}, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Error(diff)
	}
}
