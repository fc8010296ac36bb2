package currency

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

// nearSteps is how many steps count as next. The rest are a backlog.
const nearSteps = 3

// deed is the evidence that one commit did one step.
type deed struct {
	event *event
	// sureness is 1 where the evidence is just enough.
	sureness float64
	// detail goes on from the commit's name, as in ", which adds a.go".
	detail string
}

// stepSigns returns a sign for each step that may have been done, and notes the commit where that is sure enough.
func (q *inquiry) stepSigns() []sign {
	var signs []sign
	place, ownCounted := 0, false
	for i := range q.steps {
		s := &q.steps[i]
		if s.toRead {
			continue
		}
		best := q.bestDeed(s)
		weight := min(best.sureness, stepDone) * shareAt(place)
		// In a long list some step always shares a few words with some commit.
		if place >= nearSteps && best.sureness < threshold {
			weight = 0
		}
		place++
		verb := "may have been done"
		if best.sureness >= threshold {
			s.doneIn, verb = best.event.Commit, "looks done"
		}
		// Steps go on from the work that the handoff came with, so many share its words. Only the first such echo counts.
		if weight < faintest || best.event.known && ownCounted && best.sureness < threshold {
			continue
		}
		ownCounted = ownCounted || best.event.known
		reason := fmt.Sprintf("step %d %s in %s%s", i+1, verb, q.describe(best.event.Commit), best.detail)
		signs = append(signs, sign{weight: weight, reason: reason})
	}
	return strongestSteps(signs)
}

// shareAt returns the share of its weight that a step keeps, by how many steps that a commit could do come before it.
func shareAt(place int) float64 {
	switch {
	case place == 0:
		return 1
	case place < nearSteps:
		return laterStep
	}
	return distantStep
}

// strongestSteps lets the strongest sign speak for all, and two more add a little. Steps share words, so one commit can echo many.
func strongestSteps(signs []sign) []sign {
	slices.SortStableFunc(signs, func(a, b sign) int { return cmp.Compare(b.weight, a.weight) })
	signs = signs[:min(len(signs), 3)]
	for i := 1; i < len(signs); i++ {
		signs[i].weight *= furtherStep
	}
	return signs
}

// bestDeed returns the commit that most looks like doing a step, and of equals the oldest.
func (q *inquiry) bestDeed(s *step) deed {
	var best deed
	for i := range q.past.events {
		found := q.deedIn(&q.past.events[i], s)
		if found.sureness > best.sureness {
			best = found
		}
	}
	return best
}

// deedIn weighs the evidence that one commit did one step.
func (q *inquiry) deedIn(e *event, s *step) deed {
	if e.idle {
		return deed{}
	}
	inBody, _ := q.past.bodyEcho(s.gist, e)
	found := deed{event: e, sureness: max(q.past.echo(s.gist, s.whole, e), inBody)}
	if e.subject.finishes && !e.known {
		found.sureness *= calledDone
	}
	added, changed := s.named(e.files.addedWork), s.named(e.files.work)
	came := added != "" && q.isOnlyOne(added, s)
	// A step that names a file of the handoff's own commit is to go on with that file.
	if came && !e.early {
		found.sureness += fileCame
		found.detail = ", which adds " + prose.Quote(q.Inert(added))
	} else if changed != "" && !e.early {
		found.sureness += fileChanged
		found.detail = ", which changes " + prose.Quote(q.Inert(changed))
	}
	if e.known && found.sureness > 0 {
		found.sureness = q.despiteAuthor(found.sureness, e, s, came)
	}
	found.sureness *= e.trust(s.wantsDocuments)
	if found.sureness < threshold {
		found.sureness *= e.beyondChance()
	}

	if s.toCommit && len(e.Files) > 0 && (len(s.paths) == 0 || changed != "") {
		found.sureness = max(found.sureness, committed)
	}
	if s.toMerge && !e.known && e.lands(s) {
		found.sureness = max(found.sureness, merged)
	}
	return found
}

// isOnlyOne reports whether a file is still there, and is the only one that the step can mean. Any new page.tsx is not.
func (q *inquiry) isOnlyOne(name string, s *step) bool {
	if !q.checkout.Exists(name) {
		return false
	}
	return slices.ContainsFunc(s.paths, func(written string) bool {
		namesakes, _ := q.checkout.EndingIn(written) // the list of files was read when the checkout was opened
		return written == name || slices.Equal(namesakes, []string{name})
	})
}

// despiteAuthor discounts a commit that the handoff's author knew of, and still left the step on the list.
// Unless the commit says nearly all that the step does, it is never enough alone.
func (q *inquiry) despiteAuthor(sureness float64, e *event, s *step, fileCame bool) float64 {
	const nearlyAll = 0.8
	if s.toGoOn || partialWords.In(e.Subject) {
		return 0
	}
	_, inBody := q.past.bodyEcho(s.gist, e)
	literal := max(q.past.share(s.gist, e.says), inBody) >= nearlyAll
	// Whoever revises another part of a handoff may well overlook its steps.
	if !e.early && (literal || fileCame) {
		return sureness
	}
	if !literal {
		sureness = min(sureness, stepDone)
	}
	return sureness * knownToAuthor
}

// lands reports whether a commit merges what a step says to: the pull request that it numbers or, without a number, any branch.
func (e *event) lands(s *step) bool {
	numbered := false
	for term := range s.whole {
		if strings.HasPrefix(term, "#") {
			if e.subject.has(term) {
				return true
			}
			numbered = true
		}
	}
	catchingUp := slices.ContainsFunc([]string{"'main'", "'master'", "remote-tracking"}, func(source string) bool {
		return strings.Contains(e.Subject, source)
	})
	return !numbered && len(e.Parents) > 1 && !catchingUp
}
