package cli

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// shownChoice says why a value was chosen. Its first candidate is the best.
type shownChoice struct {
	Field string `json:"field"`
	// None is how likely it is that the handoff has no such value.
	None       float64          `json:"none"`
	Candidates []shownCandidate `json:"candidates"`
}

type shownCandidate struct {
	shownValue
	Chosen      bool          `json:"chosen"`
	Probability float64       `json:"probability"`
	Reasons     []shownReason `json:"reasons"`
}

type shownReason struct {
	Text   string  `json:"text"`
	Weight float64 `json:"weight"`
}

func showChoices(document *engine.Document) []shownChoice {
	if document.Handoff == nil {
		return nil
	}
	var shown []shownChoice
	for _, explain := range document.Handoff.Choices {
		choice := explain()
		one := shownChoice{Field: choice.Field, None: hundredths(choice.None)}
		for _, candidate := range choice.Candidates {
			one.Candidates = append(one.Candidates, shownCandidate{
				shownValue:  showValue(document.File, candidate.Value, ""),
				Chosen:      candidate.Chosen,
				Probability: hundredths(candidate.Probability),
				Reasons:     showReasons(candidate.Reasons),
			})
		}
		shown = append(shown, one)
	}
	return shown
}

func showReasons(reasons []handoff.Reason) []shownReason {
	shown := make([]shownReason, len(reasons))
	for i, reason := range reasons {
		shown[i] = shownReason{reason.Text, hundredths(reason.Weight)}
	}
	return shown
}

func hundredths(number float64) float64 { return math.Round(number*100) / 100 }

func printChoices(w io.Writer, choices []shownChoice) error {
	out := bufio.NewWriter(w)
	for _, choice := range choices {
		fmt.Fprintf(out, "\n%s (none at %.0f%%)\n", choice.Field, 100*choice.None)
		for _, candidate := range choice.Candidates {
			outcome := "not chosen"
			if candidate.Chosen {
				outcome = "chosen"
			}
			text := report.Plain(prose.Shorten(candidate.Text, 80))
			fmt.Fprintf(out, "  %s at %.0f%%, line %d: %s\n", outcome, 100*candidate.Probability, candidate.Line, text)
			for _, reason := range candidate.Reasons {
				fmt.Fprintf(out, "    %+.2f  %s\n", reason.Weight, report.Plain(reason.Text))
			}
		}
	}
	return out.Flush()
}
