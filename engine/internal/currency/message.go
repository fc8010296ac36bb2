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

// subject is what the first line of a commit's message says.
type subject struct {
	terms
	// finishes says that it calls something done.
	finishes bool
	// stage is the phase that it names in words or as its scope, or 0.
	stage int
}

func (q *inquiry) subjectOf(commit *repo.Commit) *subject {
	text := commit.Subject
	return q.subjects.Get(commit.ID, func() *subject {
		return &subject{subjectTerms(text), callsDone(text), max(lastStage(text), leadingNumber(scopeOf(text)))}
	})
}

// readMessages reads the subject of every event, and the bodies of the first few.
func (q *inquiry) readMessages(bodies int) {
	for i := range q.past.events {
		e := &q.past.events[i]
		e.subject = q.subjectOf(&e.Commit)
		if i < bodies {
			e.items = q.bodies.Get(e.ID, func() []terms { return itemsOf(bodyOf(e.Commit)) })
		}
	}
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
