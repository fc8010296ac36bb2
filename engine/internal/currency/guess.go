package currency

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/model"
	"github.com/handofflint/handofflint/engine/prose"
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
		return nil
	}
	var found estimate
	for err == nil && len(c.events) < len(c.history.line) && !c.looksDone(found.probability) {
		if len(c.events) >= mostEvents {
			err = fmt.Errorf("only the first %d commits since were compared; read the rest with git log %.7s..", len(c.events), c.origin.written)
			break
		}
		err = c.readEvents()
		c.explain()
		found = c.estimate(first)
	}
	c.listToCheck(found)
	for _, s := range append(c.steps[:min(len(c.steps), mostSteps):min(len(c.steps), mostSteps)], first) {
		if !s.Proved && s.State == handoff.Open {
			c.lookForDeed(s, s == first)
		}
	}
	c.conclude(first, found)
	return err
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
	commits := prose.Count(len(c.history.commits), "commit")
	if first.State == handoff.Open && c.looksDone(found.probability) {
		first.State = handoff.LooksDone
		first.Reason = fmt.Sprintf("%s looks done after %s, most likely in %s", first.name, commits, c.describe(found.suspects[0].Commit))
	}
	if first.State == handoff.LooksDone {
		c.overtake(first.Reason)
	} else if found.probability >= c.weights.Thresholds[DoubtThreshold] {
		c.result.State, c.result.Doubt = handoff.UnknownCurrency, handoff.MayBeDone
		c.result.Reasons = []string{fmt.Sprintf("%s may have been done since, most likely in %s", first.name, c.describe(found.suspects[0].Commit))}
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
		terms := append(c.termsOf(s, e), lateness(len(found.suspects)))
		found.suspects = append(found.suspects, suspect{e, terms, math.Exp(c.weights.Score(terms))})
		odds += found.suspects[len(found.suspects)-1].odds
	}
	slices.SortStableFunc(found.suspects, func(a, b suspect) int { return cmp.Compare(b.odds, a.odds) })
	found.probability = odds / (1 + odds)
	return found
}

func (c *comparison) termsOf(s *step, e *event) []model.Term {
	return append(slices.Clip(c.tiesOf(s, e)), pair{c, s.wording(), e}.termsOf(circumstances)...)
}

func (c *comparison) tiesOf(s *step, e *event) []model.Term {
	if s.ties[e] == nil {
		s.ties[e] = pair{c, s.wording(), e}.termsOf(ties)
	}
	return s.ties[e]
}

// tie says how strongly a commit points to a step, as the logarithm of the factor by which that raises its odds.
func (c *comparison) tie(s *step, e *event) float64 { return c.weights.Score(c.tiesOf(s, e)) }

// isEnough reports whether a commit would make a step look done if it were the only one.
func (c *comparison) isEnough(e *event, s *step) bool {
	return c.tie(s, e) > 0 && c.looksDone(c.weights.Probability(c.termsOf(s, e)))
}

// mayHaveDone leaves out the commits that have nothing to do with a step, and those that another step accounts for.
func (c *comparison) mayHaveDone(e *event, s *step) bool {
	isAbout := slices.ContainsFunc(c.tiesOf(s, e), func(term model.Term) bool { return term.Value > 0 })
	isInArea := slices.ContainsFunc(e.files.code, func(name string) bool { return strings.HasPrefix(name, c.area) })
	isPaperwork := len(e.files.work) > len(e.files.code) && s.wording().wantsDocuments
	_, takesBack := reverting.Opens(e.Subject)
	if len(e.files.work) == 0 || !isAbout && !isInArea && !isPaperwork || takesBack && !reverting.In(s.Text) {
		return false
	}
	// The writer knew of it, and still lists the step. But whoever revises another part may overlook the steps.
	const nearlyAll = 0.8
	if e.overruled && (pair{c, s.wording(), e}).coverage() < nearlyAll {
		return false
	}
	// What a tick or a proved step has accounted for counts only if it points to this step more.
	tie := c.tie(s, e)
	if (e.seen || c.result.Explained[e.ID]) && tie < math.Ln2 {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(c.finished, c.steps[:min(len(c.steps), mostSteps)]), func(other *step) bool {
		if other.State == handoff.Done {
			return (e.seen || c.result.Explained[e.ID] || c.isEnough(e, other)) && c.tie(other, e) >= tie
		}
		return other != s && tie < math.Ln2 && c.isEnough(e, other)
	})
}

// lookForDeed marks a step that one commit is enough to speak for, by a plain fact or by the model.
func (c *comparison) lookForDeed(s *step, isFirst bool) {
	deed, detail := c.plainDeed(s, isFirst)
	if found := c.estimate(s); deed == nil && c.looksDone(found.probability) && c.isEnough(found.suspects[0].event, s) {
		deed = found.suspects[0].event
	}
	if deed == nil {
		return
	}
	s.State, s.doneIn, s.Reason = handoff.LooksDone, deed.Commit, s.name+" looks done in "+c.describe(deed.Commit)+detail
	if isFirst {
		c.result.ToCheck = firstFew(append([]handoff.Change{c.change(deed.Commit)}, c.result.ToCheck...))
	}
}

// listToCheck fills up with the oldest commits, as those are the likeliest where nothing else speaks.
func (c *comparison) listToCheck(found estimate) {
	for _, s := range found.suspects {
		c.result.ToCheck = firstFew(append(c.result.ToCheck, c.change(s.Commit)))
	}
	for _, e := range c.events {
		c.result.ToCheck = firstFew(append(c.result.ToCheck, c.change(e.Commit)))
	}
}

// firstFew returns the first three different ones.
func firstFew(changes []handoff.Change) (few []handoff.Change) {
	const most = 3
	for _, change := range changes {
		if len(few) < most && !slices.Contains(few, change) {
			few = append(few, change)
		}
	}
	return few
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
