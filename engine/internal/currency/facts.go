package currency

import (
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

// This file has the plain facts that make a step look done, whatever the model says.

// plainDeed returns the commit that did just what a step asks, or nil. The detail goes on from the commit's name.
func (c *comparison) plainDeed(s *step, isFirst bool) (deed *event, detail string) {
	own := c.ownEvent()
	if own != nil && isFirst && c.squashesItsWork(own) {
		return own, ", which brought the handoff in together with its ticket's work"
	}
	if own != nil && own.commitsWhat(s) {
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
		for _, tip := range c.history.tips {
			if id, _ := c.checkout.ContentID(tip, added); id != "" { // what git cannot show is no evidence
				return added
			}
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
	if len(w.paths) == 0 {
		return w.toCommit && (len(e.files.code) > 0 || w.wantsDocuments)
	}
	return w.toCommit && firstNamed(w.paths, e.files.work) != ""
}

// lands reports whether a commit merges what a step says to: the pull request or the branch that it names, or else any branch.
func (e *event) lands(s *step) bool {
	if len(e.commits) == 0 || !s.wording().toMerge {
		return false
	}
	isMerge := len(e.Parents) > 1
	if pulls := slices.DeleteFunc(idsIn(s.Text), func(id string) bool { return id[0] != '#' }); len(pulls) > 0 {
		return slices.Contains(pulls, squashedPull(e.Commit)) || isMerge && sharesTicket(pulls, e.Subject)
	}
	isInSubject := func(source string) bool { return strings.Contains(e.Subject, source) }
	var branches []string
	for span := range prose.CodeSpans(prose.FirstSentence(s.Text)) {
		if !strings.Contains(span.Code, " ") && !mergedThings.In(path.Base(span.Code)) {
			branches = append(branches, strings.TrimPrefix(span.Code, "origin/"))
		}
	}
	catchesUp := slices.ContainsFunc([]string{"'main'", "'master'", "remote-tracking"}, isInSubject)
	return isMerge && !catchesUp && (branches == nil || slices.ContainsFunc(branches, isInSubject))
}

// squashedPull returns the number that ends a subject such as "Add coupons (#7)", with its sign, or nothing.
func squashedPull(commit *repo.Commit) string {
	rest, ok := strings.CutSuffix(commit.Subject, ")")
	if pull := rest[strings.LastIndexByte(rest, '(')+1:]; ok && isTicket(pull) && pull[0] == '#' {
		return pull
	}
	return ""
}

// squashesItsWork reports a squash merge that has code, and names the ticket that the whole handoff is about.
func (c *comparison) squashesItsWork(own *event) bool {
	if len(own.files.code) == 0 || !slices.Contains(own.Files, c.name) {
		return false
	}
	about := []string{stem(c.name), c.Model.Title.Text, c.Model.Objective.Text, c.Model.Branch.Text}
	if c.Model.Record != nil {
		about = append(about, c.Model.Record.References...)
	}
	said := own.Subject + "\n" + own.Body
	isSquash := squashedPull(own.Commit) != "" || strings.Contains(said, "Squashed commit of the following")
	ids := idsIn(strings.ToLower(strings.Join(about, " ")))
	return slices.ContainsFunc(idsIn(said), func(ticket string) bool {
		// The name of a file or a branch may go on around it, as in hall-20-coupons.
		names := func(id string) bool { return strings.Contains("-"+id+"-", "-"+strings.ToLower(ticket)+"-") }
		return isTicket(ticket) && slices.ContainsFunc(ids, names) && (isSquash || closes(own.Commit, ticket))
	})
}
