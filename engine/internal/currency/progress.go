package currency

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

var stageWords = prose.Named("history.stage")

// progressSigns looks at the numbers by which a project counts its progress. They need no word in common with the steps.
func (q *inquiry) progressSigns() []sign {
	if q.past.since == 0 {
		return nil
	}
	return slices.Concat(q.stageSigns(), q.versionSigns())
}

// stageSigns looks for a commit that closes the phase which the handoff is at, or belongs to one beyond it.
func (q *inquiry) stageSigns() []sign {
	// A number much further on counts something else.
	const longestLeap = 3
	own := q.ownStage()
	if own == 0 {
		return nil
	}
	// A plan that was further on already is not worked through in order, or is another plan.
	reached := own
	for _, subject := range q.past.earlier {
		reached = max(reached, subject.stage)
	}
	var signs []sign
	for i := range q.past.events {
		e := &q.past.events[i]
		if e.known || e.idle {
			continue
		}
		stage := e.subject.stage
		if stage == own && e.subject.finishes {
			return []sign{{weight: stageClosed, reason: fmt.Sprintf("%s finishes work of its phase, %d", q.describe(e.Commit), own)}}
		}
		if stage > reached && stage <= own+longestLeap && signs == nil {
			signs = []sign{{weight: stagePassed, reason: fmt.Sprintf("%s is beyond its phase, %d", q.describe(e.Commit), own)}}
		}
	}
	return signs
}

// ownStage returns the last phase that the handoff's path, its opening or its nearest steps name, or 0.
func (q *inquiry) ownStage() int {
	const longestOpening, near = 400, 3
	own := max(lastStage(q.name), lastStage(q.Text[:min(len(q.Text), longestOpening)]))
	for _, step := range q.Model.NextSteps[:min(len(q.Model.NextSteps), near)] {
		own = max(own, lastStage(step.Text))
	}
	return own
}

func lastStage(text string) int {
	if !hasNumber(text) {
		return 0
	}
	text = spaceNumbers(text[:min(len(text), longestText)])
	last := 0
	for match := range stageWords.All(text) {
		last = max(last, leadingNumber(strings.TrimLeft(text[match.End:], ` -_/:"*`)))
	}
	return last
}

// leadingNumber returns the small number that a text starts with, or 0. A longer one is a year or a ticket.
func leadingNumber(text string) int {
	const mostDigits = 3
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	if digits > mostDigits {
		return 0
	}
	number, _ := strconv.Atoi(text[:digits]) // no digits give 0
	return number
}

// release is a version without its patch number.
type release struct{ major, minor int }

func (r release) String() string { return fmt.Sprintf("%d.%d", r.major, r.minor) }

// follows reports whether a release can be the next one of the same project. A dependency's is mostly far off.
func (r release) follows(last release) bool {
	return r.major == last.major && r.minor > last.minor || r.major == last.major+1 && r.minor == 0
}

// versionSigns looks for a release after the last one that both the handoff and the subjects before it name.
func (q *inquiry) versionSigns() []sign {
	last, ok := q.lastRelease()
	if !ok {
		return nil
	}
	for i := range q.past.events {
		e := &q.past.events[i]
		if !e.early && slices.ContainsFunc(releasesIn(e.subject.terms), func(r release) bool { return r.follows(last) }) {
			return []sign{{weight: versionRose, reason: fmt.Sprintf("it is of version %s, and %s has followed", last, q.describe(e.Commit))}}
		}
	}
	return nil
}

func (q *inquiry) lastRelease() (release, bool) {
	for _, subject := range q.past.earlier {
		for _, named := range slices.Backward(releasesIn(subject.terms)) {
			if strings.Contains(q.Text, named.String()+".") || strings.Contains(q.Text, "v"+named.String()) {
				return named, true
			}
		}
	}
	return release{}, false
}

// releasesIn returns the versions among some terms, lowest first.
func releasesIn(t terms) []release {
	var found []release
	for term := range t {
		if term[0] == 'v' && isVersion(term) {
			major, minor, _ := strings.Cut(term[1:], ".")
			found = append(found, release{leadingNumber(major), leadingNumber(minor)})
		}
	}
	slices.SortFunc(found, func(a, b release) int { return cmp.Or(a.major-b.major, a.minor-b.minor) })
	return found
}
