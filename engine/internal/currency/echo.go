package currency

import (
	"math"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

// weigh returns the weight of the terms that a test accepts. The more earlier subjects hold a term, the less it weighs.
func (p *past) weigh(t terms, accepts func(term string) bool) float64 {
	// Whole thousandths add up to the same in any order, which a map's is.
	thousandths := 0
	for term, weight := range t {
		if accepts(term) {
			thousandths += int(1000 * weight / (1 + float64(p.common[term])/2))
		}
	}
	return float64(thousandths) / 1000
}

func (t terms) has(term string) bool { return t[term] > 0 }

// share returns how much of the weight of some terms lies in those that a test accepts.
func (p *past) share(t terms, accepts func(term string) bool) float64 {
	whole := p.weigh(t, func(string) bool { return true })
	if whole == 0 {
		return 0
	}
	return p.weigh(t, accepts) / whole
}

// echo says how strongly a commit repeats a text, where 1 is enough to believe that it did what the text says.
// That takes rare terms, which make up much of the text's gist or of the subject.
func (p *past) echo(gist, whole terms, e *event) float64 {
	const enough = 1.5
	inCommit := func(term string) bool { return e.subject.has(term) || e.added.has(term) }
	shared := p.weigh(whole, inCommit)
	if shared == 0 {
		return 0
	}
	coverage := max(p.share(gist, inCommit), p.share(e.subject, whole.has))
	return shared * math.Sqrt(coverage) / enough
}

// trust returns the share of an echo's weight that a commit keeps.
func (q *inquiry) trust(e *event, wantsDocuments bool) float64 {
	if q.isIdle(e) {
		return 0
	}
	trust := 1.0
	if e.known {
		trust *= knownToAuthor
	}
	if !wantsDocuments && q.isPaperwork(e) {
		trust *= onlyDocuments
	}
	return trust
}

// topicSigns looks for work on the handoff as a whole, which shows also where the steps are vague or the subject sums them up.
func (q *inquiry) topicSigns() ([]sign, error) {
	title, goal := termsOf(q.Model.Title.Text), termsOf(q.Model.Objective.Text)
	text := q.textTerms()
	var best sign
	for i := range q.past.events {
		e := &q.past.events[i]
		if e.known {
			continue
		}
		topic := min(max(q.past.echo(title, title, e), q.past.echo(goal, goal, e))/2, topicEcho)
		foretold := min(q.past.weigh(e.subject, text.has)*math.Pow(q.past.share(e.subject, text.has), 2)/6, textEcho)
		if max(topic, foretold) <= max(best.weight, faintest) {
			continue
		}
		weight := max(topic, foretold) * q.trust(e, false)
		if weight > max(best.weight, faintest) {
			best = sign{weight: weight, reason: q.describe(e.Commit) + " does work that it describes"}
		}
	}
	if best.weight == 0 {
		return nil, nil
	}
	return []sign{best}, nil
}

// textTerms returns the terms of the handoff's start. In a long text, any subject's words can be found.
func (q *inquiry) textTerms() terms {
	const longest = 20_000
	found := terms{}
	if len(q.past.since) == 0 {
		return found
	}
	for line := range strings.Lines(q.Text[:min(len(q.Text), longest)]) {
		found.addWords(line)
	}
	return found
}

var paperwork = prose.Named("history.paperwork")
