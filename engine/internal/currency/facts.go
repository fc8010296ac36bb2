package currency

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

// This file has the plain facts that make a step look done, whatever the model says.

// plainDeed returns the commit that did just what a step asks, or nil. The detail goes on from the commit's name.
func (c *comparison) plainDeed(s *step, isFirst bool) (deed *event, detail string) {
	if own := c.ownEvent(); own != nil && isFirst && c.squashesItsWork(own) {
		return own, ", which brought the handoff in together with its ticket's work"
	} else if own != nil && own.commitsWhat(s) {
		return own, ""
	}
	for _, e := range c.events {
		// The writer may have known of a file that came before the handoff was saved.
		if e.seen && c.origin.isVague {
			continue
		}
		if added := c.fileAskedFor(s, e); added != "" {
			return e, ", which adds " + prose.Quote(c.Inert(added))
		}
		if !e.seen && (e.commitsWhat(s) || e.lands(s)) {
			return e, ""
		}
	}
	return nil, ""
}

// findOwnEvent returns the commit that wrote the steps, or nil.
func (c *comparison) findOwnEvent() *event {
	// The oldest commit of a clone seems to have written every file.
	if own := c.origin.commit; own != nil && len(own.Parents) > 0 {
		return c.newEvent([]repo.Commit{*own})
	}
	return nil
}

// fileAskedFor returns a new file that is still there, and is the only one that the step can mean. Any new page.tsx is not.
func (c *comparison) fileAskedFor(s *step, e *event) string {
	for _, written := range s.wording().toCome {
		added := firstNamed([]string{written}, e.files.added)
		if added == "" || added != written && !strings.Contains(written, "/") {
			continue
		}
		if id, _ := c.checkout.ContentID(c.history.commits[0].ID, added); id != "" { // what git cannot show is no evidence
			return added
		}
	}
	return ""
}

// commitsWhat reports whether a step says to commit, and this is the work that it speaks of.
func (e *event) commitsWhat(s *step) bool {
	if len(e.files.work) == 0 {
		return false
	}
	w := s.wording()
	return w.toCommit && (len(w.paths) == 0 || firstNamed(w.paths, e.files.work) != "")
}

// lands reports whether a commit merges what a step says to: the pull request that it numbers or, without a number, any branch.
func (e *event) lands(s *step) bool {
	if !s.wording().toMerge {
		return false
	}
	if numbered := slices.DeleteFunc(ticketsIn(s.Text), func(id string) bool { return id[0] != '#' }); len(numbered) > 0 {
		return sharesTicket(numbered, e.Subject)
	}
	catchingUp := slices.ContainsFunc([]string{"'main'", "'master'", "remote-tracking"}, func(source string) bool {
		return strings.Contains(e.Subject, source)
	})
	return len(e.Parents) > 1 && !catchingUp
}

// squashesItsWork reports a squash merge that has code, and names the ticket that the whole handoff is about.
func (c *comparison) squashesItsWork(own *event) bool {
	_, pull, _ := strings.Cut(own.Subject, " (#")
	isSquash := isNumber(strings.TrimSuffix(pull, ")")) || strings.Contains(own.Subject+own.Body, "Squashed commit of the following")
	if !isSquash || len(own.files.code) == 0 || !slices.Contains(own.Files, c.name) {
		return false
	}
	about := []string{c.Model.Title.Text, c.Model.Objective.Text, c.Model.Branch.Text}
	if c.Model.Record != nil {
		about = append(about, c.Model.Record.References...)
	}
	return sharesTicket(ticketsIn(strings.ToUpper(strings.Join(about, " "))), own.Subject+"\n"+own.Body)
}
