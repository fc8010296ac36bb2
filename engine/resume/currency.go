package resume

import (
	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

// Currency says whether the repository's history has overtaken a handoff; see [handoff.Currency].
type Currency struct {
	State        handoff.CurrencyState `json:"state"`
	CommitsSince int                   `json:"commits_since"`
	Reasons      []string              `json:"reasons"`
}

// Step is one of a handoff's next steps.
type Step struct {
	Text string `json:"text"`
	Line int    `json:"line"`
	// DoneIn is the full id of the commit that seems to have done it, or nil.
	DoneIn *string `json:"done_in"`
}

func currencyOf(known *handoff.Currency) *Currency {
	if known == nil {
		return nil
	}
	return &Currency{State: known.State, CommitsSince: known.CommitsSince, Reasons: append([]string{}, known.Reasons...)}
}

func unknownCurrency(reason string) *Currency {
	return &Currency{State: handoff.UnknownCurrency, Reasons: []string{reason}}
}

// currency is never nil, as a receiver is always told.
func (r reading) currency() *Currency {
	if r.Handoff == nil {
		return unknownCurrency("the file could not be read")
	}
	if r.result.Currency == nil {
		return unknownCurrency("the handoff is not in a git repository")
	}
	return currencyOf(r.result.Currency)
}

func (r reading) steps() []Step {
	steps := []Step{}
	if r.Handoff == nil {
		return steps
	}
	for i, value := range r.Handoff.NextSteps {
		step := Step{Text: r.shown(value.Text)}
		if value.Node != nil {
			step.Line = r.File.Position(value.Node.Range.Start).Line
		}
		if known := r.result.Currency; known != nil && known.DoneIn[i].ID != "" {
			step.DoneIn = &known.DoneIn[i].ID
		}
		steps = append(steps, step)
	}
	return steps
}

// isReplaced reports a handoff that a newcomer would not open, as a newer one has its place or it lies in an archive.
func (v *Verdict) isReplaced() bool {
	known := v.read.result.Currency
	return known != nil && (known.Successor != "" || known.Archived)
}

func saysOvertaken(finding engine.Finding) bool {
	return finding.HasTag(tag.Drift) && finding.HasTag(tag.Expired)
}
