package content

import (
	"testing"

	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestAToolsErrorIsNoStep(t *testing.T) {
	var cases []ruletest.Case
	for _, steps := range []string{
		"«API Error: 529 {\"type\":\"error\",\"error\":{\"type\":\"overloaded_error\"}}»",
		"«You've hit your weekly limit · resets Monday»", "«1. Claude AI usage limit reached|1767225600»",
		"«Invalid API key · Please run /login»", "«- Error: Request timed out. Please try again.»",
		"«Traceback (most recent call last):\n  File \"till.py\", line 3, in <module>»\nKeyError: 'total'",
		"«```»\nTypeError: total is undefined\n    at sum (src/till.js:12:5)\n```", "«I'm sorry, but I can't summarize this conversation.»",

		"1. Error handling for the refund hook", "1. API error on refunds: add a retry", "1. Fix the API error in the till",
		"1. Limit reached banner for gift cards", "- TypeError: total is undefined in `till.js`", "1. Error: no total\n2. Add the total to the receipt",
	} {
		cases = append(cases, ruletest.Case{Text: "# Till\n\n## Next steps\n\n" + steps + "\n"})
	}
	ruletest.Run(t, vagueNextStep, append(cases,
		ruletest.Case{File: "notes.yaml", Text: "next: «Prompt is too long»\n"},
	)...)
}
