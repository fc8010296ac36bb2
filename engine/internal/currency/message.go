package currency

import (
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

var (
	aheadWords  = prose.Named("history.ahead")
	doneWords   = prose.Named("state.done")
	denialWords = prose.Named("state.denial")
)

// readMessages gives all events the terms of their subjects, and so many of them those of their bodies.
func (q *inquiry) readMessages(bodies int) {
	for i := range q.past.events {
		e := &q.past.events[i]
		e.subject = q.subjectTerms(e.Commit)
		e.paperwork = strings.HasPrefix(e.Subject, "docs:") || strings.HasPrefix(e.Subject, "docs(")
		e.finishes = q.finishing.Get(e.ID, func() bool { return callsDone(e.Subject) })
		if i < bodies {
			e.items = q.bodies.Get(e.ID, func() []terms { return itemsOf(bodyOf(e.Commit)) })
		}
	}
}

func (q *inquiry) subjectTerms(commit repo.Commit) terms {
	return q.subjects.Get(commit.ID, func() terms { return subjectTerms(commit.Subject) })
}

func callsDone(subject string) bool {
	return doneWords.In(subject) && !denialWords.In(subject) && !partialWords.In(subject)
}

// bodyOf also recovers the list of a message that lacks its blank line, all of which git takes for the subject.
func bodyOf(commit repo.Commit) string {
	_, list, found := strings.Cut(commit.Subject, " - ")
	if !found || len(commit.Subject) <= longestSubject {
		return commit.Body
	}
	return strings.ReplaceAll(list[:min(len(list), longestText)], " - ", "\n") + "\n\n" + commit.Body
}

// itemsOf returns the terms of each line of a body that tells of work done.
// A line that looks ahead, as "Next:" does, takes the rest of its paragraph with it, and a list that it introduces.
func itemsOf(body string) []terms {
	var items []terms
	ahead, introduces := false, false
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if line == "" {
			ahead = ahead && introduces
			continue
		}
		introduces = strings.HasSuffix(line, ":") || strings.HasPrefix(line, "#")
		ahead = ahead || aheadWords.In(line)
		if !ahead && !denialWords.In(line) {
			items = append(items, termsOf(line))
		}
	}
	return items
}
