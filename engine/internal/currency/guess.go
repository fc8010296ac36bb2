package currency

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/model"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

// suspect is a commit that may have done a step.
type suspect struct {
	*event
	terms []model.Term
	// odds are those that it did, against those that none did.
	odds float64
}

// estimate is how likely it is that a step was done, and by which commits, the likeliest first.
type estimate struct {
	probability float64
	suspects    []suspect
}

// guess compares the steps that are not proved with the commits, reading no further than the answer needs.
func (c *comparison) guess() (err error) {
	first := c.firstLeft()
	if first == nil {
		return c.listProofs()
	}
	var found estimate
	for err == nil && len(c.events) < len(c.history.line) && !c.looksDone(found.probability) {
		err = c.readEvents()
		found = c.estimate(first)
		if len(c.events) >= sampled && len(c.history.line) > mostCommits {
			found.probability, err = c.extrapolate(found), cmp.Or(err, c.tooMany())
		}
	}
	c.lookForDeed(first, true)
	for _, s := range atMost(c.steps, mostSteps) {
		if s != first {
			c.lookForDeed(s, false)
		}
	}
	c.listToCheck(first, found)
	c.conclude(first, found)
	return err
}

// listProofs names the commits that did the steps, where all are done.
func (c *comparison) listProofs() (err error) {
	isUnplaced := func(s *step) bool { return s.doneIn == nil }
	for err == nil && len(c.events) < len(c.history.line) && slices.ContainsFunc(c.steps, isUnplaced) {
		err = c.readEvents()
	}
	for _, s := range c.steps {
		c.toCheck(s.doneIn)
	}
	return err
}

// mostToCheck is as many commits as a receiver will look at.
const mostToCheck = 3

// listToCheck keeps its last place for the commit that came next after the handoff, which often did the step without a sign of it.
func (c *comparison) listToCheck(first *step, found estimate) {
	c.toCheck(first.doneIn)
	for _, s := range found.suspects {
		if len(c.result.ToCheck) == mostToCheck-1 {
			c.toCheck(c.nextCommit())
		}
		c.toCheck(s.Commit)
	}
	c.toCheck(c.nextCommit())
	for _, group := range c.history.line {
		c.toCheck(group[0])
	}
}

// nextCommit returns the oldest that no tick or proof accounts for, or nil. It passes over those made before the handoff was merged.
func (c *comparison) nextCommit() *repo.Commit {
	followsIt := func(commit *repo.Commit) bool { return slices.Contains(commit.Parents, c.origin.written) }
	start := slices.IndexFunc(c.history.line, func(group []*repo.Commit) bool { return slices.ContainsFunc(group, followsIt) })
	for _, e := range c.events[min(max(start, 0), len(c.events)):] {
		if !e.seen && !e.isExplained && len(e.commits) > 0 {
			return e.Commit
		}
	}
	return nil
}

func (c *comparison) toCheck(commit *repo.Commit) {
	isIt := func(listed handoff.Change) bool { return listed.ID == commit.ID }
	if commit != nil && len(c.result.ToCheck) < mostToCheck && !slices.ContainsFunc(c.result.ToCheck, isIt) {
		c.result.ToCheck = append(c.result.ToCheck, c.change(commit))
	}
}

// firstLeft returns the first step that is not proved done, or nil.
func (c *comparison) firstLeft() *step {
	for _, s := range c.steps {
		if s.State != handoff.Done {
			return s
		}
	}
	if len(c.steps) > 0 {
		return nil
	}
	return c.wholeWork()
}

func (c *comparison) looksDone(probability float64) bool {
	return probability >= c.weights.Thresholds[DoneThreshold]
}

func (c *comparison) conclude(first *step, found estimate) {
	if first.Proved {
		return
	}
	likeliest := func() string { return ", most likely in " + c.describe(found.suspects[0].Commit) }
	if first.State == handoff.Open && c.looksDone(found.probability) {
		first.State = handoff.LooksDone
		first.Reason = first.name + " looks done after " + prose.Count(len(c.history.commits), "commit") + likeliest()
	}
	if first.State == handoff.LooksDone {
		c.overtake(first.Reason)
	} else if found.probability >= c.weights.Thresholds[DoubtThreshold] {
		c.result.State, c.result.Doubt = handoff.UnknownCurrency, handoff.MayBeDone
		c.result.Reasons = []string{first.name + " may have been done since" + likeliest()}
	}
}

// estimate is a softmax over the commits and the answer "none".
func (c *comparison) estimate(s *step) estimate {
	var found estimate
	odds := 0.0
	for _, e := range c.events {
		if !c.mayHaveDone(e, s) {
			continue
		}
		terms := append(slices.Clip(c.match(s, e).terms), lateness(len(found.suspects)))
		found.suspects = append(found.suspects, suspect{e, terms, math.Exp(c.weights.Score(terms))})
		odds += found.suspects[len(found.suspects)-1].odds
	}
	slices.SortStableFunc(found.suspects, func(a, b suspect) int { return cmp.Compare(b.odds, a.odds) })
	found.probability = odds / (1 + odds)
	return found
}

// extrapolate returns the probability of an estimate, if the commits that were not read are like the last few that were.
func (c *comparison) extrapolate(found estimate) float64 {
	last := c.events[len(c.events)-eventsAtOnce:]
	unread := float64(len(c.history.line) - len(c.events))
	odds := 0.0
	for _, s := range found.suspects {
		odds += s.odds
		if slices.Contains(last, s.event) {
			odds += s.odds * unread / eventsAtOnce
		}
	}
	return odds / (1 + odds)
}

// match is what the model makes of one step and one commit.
type match struct {
	terms []model.Term
	// isAbout says that anything ties the two.
	isAbout bool
	// tie says how strongly the commit points to the step, as the logarithm of the factor by which that raises its odds.
	tie float64
	// isEnough says that the commit would make the step look done if it were the only one.
	isEnough bool
}

func (c *comparison) match(s *step, e *event) *match {
	if s.matches[e] == nil {
		p := pair{c, s.wording(), e}
		tying := p.termsOf(ties)
		m := &match{terms: slices.Concat(tying, p.termsOf(circumstances)), tie: c.weights.Score(tying)}
		m.isAbout = slices.ContainsFunc(tying, func(term model.Term) bool { return term.Value > 0 })
		m.isEnough = m.tie > 0 && c.looksDone(c.weights.Probability(m.terms))
		s.matches[e] = m
	}
	return s.matches[e]
}

// mayHaveDone leaves out the commits that have nothing to do with a step, and those that something else accounts for.
func (c *comparison) mayHaveDone(e *event, s *step) bool {
	if _, takesBack := reverting.Opens(e.Subject); len(e.files.work) == 0 || takesBack && !reverting.In(s.Text) {
		return false
	}
	isInArea := slices.ContainsFunc(e.files.code, func(name string) bool { return strings.HasPrefix(name, c.area) })
	isPaperwork := len(e.files.work) > len(e.files.code) && s.wording().wantsDocuments
	return (isInArea || isPaperwork || c.match(s, e).isAbout) && !c.isAccountedFor(e, s)
}

func (c *comparison) isAccountedFor(e *event, s *step) bool {
	// The writer knew of it, and still lists the step. But whoever revises another part may overlook the steps.
	const nearlyAll = 0.8
	if e.overruled && (pair{c, s.wording(), e}).coverage() < nearlyAll {
		return true
	}
	// What a tick or a proved step has accounted for counts only if it points to this step more.
	tie, isKnown := c.match(s, e).tie, e.seen || e.isExplained
	isWeak := tie < math.Ln2
	explains := func(other *step) bool {
		if other.State == handoff.Done {
			return (isKnown || c.match(other, e).isEnough) && c.match(other, e).tie >= tie
		}
		return other != s && isWeak && c.match(other, e).isEnough
	}
	return isKnown && isWeak || slices.ContainsFunc(c.finished, explains) || slices.ContainsFunc(atMost(c.steps, mostSteps), explains)
}

// lookForDeed marks a step that one commit is enough to speak for, by a plain fact or by the model.
func (c *comparison) lookForDeed(s *step, isFirst bool) {
	if s.Proved {
		return
	}
	deed, detail := c.plainDeed(s, isFirst)
	if deed == nil {
		found := c.estimate(s)
		if !c.looksDone(found.probability) || !c.match(s, found.suspects[0].event).isEnough {
			return
		}
		deed = found.suspects[0].event
	}
	s.State, s.doneIn, s.Reason = handoff.LooksDone, deed.Commit, s.name+" looks done in "+c.describe(deed.Commit)+detail
}

// findArea returns the deepest folder that holds the handoff and all that it cites, with its slash. For the root it is empty.
// In a large repository, other teams' commits then do not age it.
func (c *comparison) findArea() string {
	area, cites := path.Dir(c.name)+"/", false
	for _, claim := range c.Claims.Claims {
		if claim.Kind != handoff.PathCitation || claim.Target == "" || claim.Target == c.name {
			continue
		}
		// Plans and notes are kept apart from the work that they are about.
		cites = cites || !isDocument(claim.Target) && path.Ext(claim.Target) != ""
		for area != "./" && !strings.HasPrefix(claim.Target, area) {
			area = path.Dir(strings.TrimSuffix(area, "/")) + "/"
		}
	}
	if !cites || area == "./" {
		return ""
	}
	return area
}
