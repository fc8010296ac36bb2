package freeform

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine/tree"
)

// randomHandoff puts sections of any length and form together, so that several may hold the first step.
func randomHandoff(random *rand.Rand) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	text := pick("", "# Handoff\n\n", "---\nowner: Ops\n---\n# Handoff\n\nPlease paint the shelters.\n\n")
	for range 1 + random.IntN(7) {
		text += pick("## ", "## ", "### ", "") + pick("Next steps", "Remaining work", "Priorities", "Open items", "Plan", "Notes", "Done") + pick("\n\n", ":\n")
		marker := pick("- ", "1. ", "- [ ] ", "\n", "#### ")
		for range random.IntN(1 << random.IntN(6)) {
			text += marker + pick("Draw the stops", "Night lines", "Fix the gate", "The map is slow") + "\n" + strings.Repeat("   and so on\n", random.IntN(1<<random.IntN(5)))
		}
		text += "\n"
	}
	return strings.ReplaceAll(text, "\n", pick("\n", "\r\n"))
}

func TestPassagesKeepTheirBounds(t *testing.T) {
	const longFile = 30
	random, unsure := rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		file := tree.Parse("HANDOFF.md", []byte(randomHandoff(random)))
		h, text := Map(file, nil), file.Text
		if !h.Unsure {
			continue
		}
		unsure++
		guess := h.DoubtfulStep
		if len(h.NextSteps) > 0 {
			guess = h.NextSteps[0]
		}
		guessLine, lines := 1+strings.Count(text[:guess.Node.Range.Start], "\n"), strings.Count(text, "\n")
		total, last, holdsGuess := 0, 0, false
		for _, p := range h.Passages {
			if p.Line <= last || p.EndLine < p.Line || p.EndLine > lines {
				t.Fatalf("lines %d to %d follow line %d in:\n%s", p.Line, p.EndLine, last, text)
			}
			total, last = total+p.EndLine-p.Line+1, p.EndLine
			holdsGuess = holdsGuess || p.Line <= guessLine && guessLine <= p.EndLine
		}
		if !holdsGuess || len(h.Passages) > 3 || total > 45 || lines >= longFile && total > lines/2 {
			t.Fatalf("%d passages take %d of %d lines, and holding the guess is %t, in:\n%s", len(h.Passages), total, lines, holdsGuess, text)
		}
	}
	if unsure < 100 {
		t.Errorf("only %d files had passages", unsure)
	}
}
