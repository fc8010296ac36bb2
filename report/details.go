package report

import (
	"slices"

	"github.com/handofflint/handofflint/engine/resume"
)

// Detail is one thing that a list says of where a handoff stands.
type Detail struct {
	Label, Text string
	// Quotes marks a text that is the handoff's own.
	Quotes bool
}

// Details returns what both the list and the HTML report say of a handoff, so that they cannot differ.
func Details(e resume.Entry) []Detail {
	var details []Detail
	switch {
	case e.Successor != "":
		details = []Detail{{Label: "superseded by", Text: e.Successor}}
	case e.IsClosed():
		details = []Detail{{Label: "state", Text: string(e.Stated)}}
	case e.IsOvertaken(): // its next step may not be one to take
		details = []Detail{{Label: "overtaken", Text: e.Currency.Reasons[0]}}
	default:
		details = []Detail{{Label: "next", Text: e.NextStep, Quotes: !e.Unsure}, {Label: "blocker", Text: e.Blocker, Quotes: true}}
		if e.InDoubt {
			details = append(details, Detail{Label: "in doubt", Text: e.Currency.Reasons[0]})
		}
	}
	details = append(details, Detail{Label: "problem", Text: e.Problem})
	return slices.DeleteFunc(details, func(detail Detail) bool { return detail.Text == "" })
}
