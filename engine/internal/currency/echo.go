package currency

import "math"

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
	shared := p.weigh(whole, e.says)
	if shared == 0 {
		return 0
	}
	shared += confirmed * p.weigh(whole, e.saysTwice)
	coverage := max(p.share(gist, e.says), p.share(e.subject.terms, whole.has))
	return shared * math.Sqrt(coverage) / enough
}

// bodyEcho is the same for the items of a commit's body. Some item of many shares a few words with any step, so a gap costs much.
func (p *past) bodyEcho(gist terms, e *event) (strength, coverage float64) {
	const enough = 2.0
	for _, item := range e.items {
		share := p.share(gist, item.has)
		strength = max(strength, p.weigh(gist, item.has)*share/enough)
		coverage = max(coverage, share)
		// An id needs no other words, as in "Closes SHOP-41".
		isTicketOfItem := func(term string) bool { return item.has(term) && isTicket(term) }
		strength = max(strength, p.weigh(gist, isTicketOfItem)/enough)
	}
	return strength, coverage
}

func (e *event) saysTwice(term string) bool { return e.subject.has(term) && e.added.has(term) }

func (e *event) says(term string) bool { return e.subject.has(term) || e.added.has(term) }

// trust returns the share of its weight that a commit keeps. Writing about work is not doing it.
func (e *event) trust(wantsDocuments bool) float64 {
	if e.isPaperwork() && !wantsDocuments {
		return onlyDocuments
	}
	return 1
}

// beyondChance returns the share that a doubtful echo keeps. The more commits are tried, the surer some words are to meet.
func (e *event) beyondChance() float64 {
	const soon, lossPerDoubling = 4, 0.25
	return 1 / (1 + lossPerDoubling*math.Log2(max(1, float64(e.place)/soon)))
}

// topicSigns looks for work on the handoff as a whole, which shows also where the steps are vague or a subject sums them up.
func (q *inquiry) topicSigns() []sign {
	if q.past.since == 0 {
		return nil
	}
	title, goal, text := termsOf(q.Model.Title.Text), termsOf(q.Model.Objective.Text), q.textTerms()
	var best *event
	heaviest := faintest
	for i := range q.past.events {
		e := &q.past.events[i]
		if e.known || e.idle {
			continue
		}
		// A topic is wider than a step, so it takes twice the echo.
		topic := min(max(q.past.echo(title, title, e), q.past.echo(goal, goal, e))/2, topicEcho)
		weight := max(topic, q.past.foretold(text, e)) * e.trust(false) * e.beyondChance()
		if weight > heaviest {
			best, heaviest = e, weight
		}
	}
	if best == nil {
		return nil
	}
	return []sign{{weight: heaviest, reason: q.describe(best.Commit) + " does work that it describes"}}
}

// foretold weighs a subject whose rare terms all stand in the handoff. A long text holds some of any subject's, so a gap costs much.
func (p *past) foretold(text terms, e *event) float64 {
	const enough = 6
	coverage := p.share(e.subject.terms, text.has)
	return min(p.weigh(e.subject.terms, text.has)*coverage*coverage/enough, textEcho)
}

// textTerms returns the words of the handoff's start.
func (q *inquiry) textTerms() terms {
	const longest = 20_000
	found := terms{}
	found.addWords(q.Text[:min(len(q.Text), longest)])
	return found
}
