package cli

import (
	"bufio"
	"fmt"
	"io"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// shownChoice says why a value was chosen. Its first candidate is the best.
type shownChoice struct {
	Field      string           `json:"field"`
	Needed     int              `json:"needed"`
	Candidates []shownCandidate `json:"candidates"`
}

type shownCandidate struct {
	shownValue
	Chosen  bool          `json:"chosen"`
	Score   int           `json:"score"`
	Reasons []shownReason `json:"reasons"`
}

type shownReason struct {
	Text   string `json:"text"`
	Weight int    `json:"weight"`
}

func showChoices(document *engine.Document) []shownChoice {
	if document.Handoff == nil {
		return nil
	}
	var shown []shownChoice
	for _, choice := range document.Handoff.Choices {
		one := shownChoice{Field: choice.Field, Needed: choice.Needed}
		for rank, candidate := range choice.Candidates {
			one.Candidates = append(one.Candidates, shownCandidate{
				shownValue: showValue(document.File, candidate.Value, ""),
				Chosen:     rank == 0 && candidate.Score() >= choice.Needed,
				Score:      candidate.Score(),
				Reasons:    showReasons(candidate.Reasons),
			})
		}
		shown = append(shown, one)
	}
	return shown
}

func showReasons(reasons []handoff.Reason) []shownReason {
	shown := make([]shownReason, len(reasons))
	for i, reason := range reasons {
		shown[i] = shownReason(reason)
	}
	return shown
}

func printChoices(w io.Writer, choices []shownChoice) error {
	out := bufio.NewWriter(w)
	for _, choice := range choices {
		fmt.Fprintf(out, "\n%s (needs %d)\n", choice.Field, choice.Needed)
		for rank, candidate := range choice.Candidates {
			outcome := "too weak"
			if candidate.Chosen {
				outcome = "chosen"
			} else if rank > 0 {
				outcome = "second"
			}
			text := report.Plain(prose.Shorten(candidate.Text, 80))
			fmt.Fprintf(out, "  %s with %d, line %d: %s\n", outcome, candidate.Score, candidate.Line, text)
			for _, reason := range candidate.Reasons {
				fmt.Fprintf(out, "    %+4d  %s\n", reason.Weight, reason.Text)
			}
		}
	}
	return out.Flush()
}
