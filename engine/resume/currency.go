package resume

import (
	"cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tag"
)

// Currency says whether the repository's history has overtaken a handoff; see [handoff.Currency].
type Currency struct {
	State        handoff.CurrencyState `json:"state"`
	CommitsSince int                   `json:"commits_since"`
	Reasons      []string              `json:"reasons"`
	// CommitsToCheck holds up to three full ids, the likeliest to have done the first step left.
	CommitsToCheck []string `json:"commits_to_check"`
}

func currencyOf(known *handoff.Currency) *Currency {
	if known == nil {
		return nil
	}
	currency := newCurrency(known.State, known.Reasons...)
	currency.CommitsSince = known.CommitsSince
	for _, commit := range known.ToCheck {
		currency.CommitsToCheck = append(currency.CommitsToCheck, commit.ID)
	}
	return currency
}

func newCurrency(state handoff.CurrencyState, reasons ...string) *Currency {
	return &Currency{State: state, Reasons: append([]string{}, reasons...), CommitsToCheck: []string{}}
}

// currency is never nil, as a receiver is always told.
func (r reading) currency() *Currency {
	if r.Handoff == nil {
		return newCurrency(handoff.UnknownCurrency, "the file could not be read")
	}
	if r.result.Currency == nil {
		return newCurrency(handoff.UnknownCurrency, "the handoff is not in a git repository")
	}
	return currencyOf(r.result.Currency)
}

// history returns what the repository says. Outside one, that is nothing.
func (r reading) history() *handoff.Currency { return cmp.Or(r.result.Currency, &handoff.Currency{}) }

func (v *Verdict) isReplaced() bool { return v.read.history().IsReplaced() }

func isAboutProgress(finding engine.Finding) bool {
	return saysOvertaken(finding) || finding.HasTag(tag.Drift) && finding.HasTag(tag.Hold)
}

func saysOvertaken(finding engine.Finding) bool {
	return finding.HasTag(tag.Drift) && finding.HasTag(tag.Expired)
}
