package currency

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

var (
	closing      = prose.Named("history.closing")
	partialWords = prose.Named("history.partial")
)

// proveByTickets marks each step as done whose ticket a commit closes. One with several tickets needs them all closed.
func (c *comparison) proveByTickets() {
	steps := c.steps[:min(len(c.steps), mostSteps)]
	for _, s := range steps {
		labels := labelsOf(s.Text)
		isOpen := func(label string) bool { return isTicket(label) && c.closerOf(label) == nil }
		if s.Proved || slices.ContainsFunc(labels, isOpen) {
			continue
		}
		for _, label := range labels {
			isShared := func(other *step) bool { return other != s && sharesTicket([]string{label}, other.Text) }
			if closer := c.closerOf(label); closer != nil && !slices.ContainsFunc(slices.Concat(steps, c.finished), isShared) {
				s.State, s.Proved, s.doneIn, s.ticket = handoff.Done, true, closer, label
				s.Reason = fmt.Sprintf("%s is done: %s closes its ticket", s.name, c.describe(closer))
			}
		}
	}
}

// closerOf returns the newest commit that closes a ticket and was not reverted, or nil.
func (c *comparison) closerOf(ticket string) *repo.Commit {
	for _, commit := range c.history.commits {
		if !c.history.isUndone[commit.ID] && closes(commit, ticket) {
			return commit
		}
	}
	return nil
}

// labelsOf returns the ids that lead a step, or stand alone in brackets.
func labelsOf(text string) (labels []string) {
	text = text[:min(len(text), longestText)]
	for _, id := range idsIn(text) {
		before, after, _ := strings.Cut(text, id)
		before, after = strings.TrimRight(before, "*`_ "), strings.TrimLeft(after, "*`_")
		// The brackets of a link, as in "once [#4](url) lands", set nothing apart.
		if strings.HasPrefix(after, "](") {
			_, after, _ = strings.Cut(after, ")")
			before = strings.TrimSuffix(before, "[")
		}
		leads := !strings.ContainsFunc(before, unicode.IsLetter)
		inBrackets := (strings.HasSuffix(before, "(") || strings.HasSuffix(before, "[")) && strings.IndexAny(after, ")]") == 0
		if leads || inBrackets {
			labels = append(labels, id)
		}
	}
	return labels
}

// closes reports a message such as "Closes HALL-214" or "Fixes #3, #4". "Partly fixes" and "does not fix" close nothing.
func closes(commit *repo.Commit, ticket string) bool {
	if !strings.Contains(commit.Subject, ticket) && !strings.Contains(commit.Body, ticket) {
		return false
	}
	if _, takesBack := reverting.Opens(commit.Subject); takesBack {
		return false
	}
	for line := range strings.Lines(commit.Subject + "\n" + commit.Body) {
		for keyword := range closing.All(line) {
			clause := line[strings.LastIndexAny(line[:keyword.Start], ".;(")+1 : keyword.Start]
			isHedged := denialWords.In(clause) || aheadWords.In(clause) || partialWords.In(line)
			// In a subject, "fix:" only says what kind of commit it is.
			isKind := keyword.Start == 0 && strings.HasPrefix(commit.Subject, line[:keyword.End]+":") && keyword.End == len("fix")
			if !isHedged && !isKind && slices.Contains(leadingIDs(line[keyword.End:]), ticket) {
				return true
			}
		}
	}
	return false
}

// leadingIDs returns the list that a text starts with, as in ": #3, #4 and #5".
func leadingIDs(text string) (ids []string) {
	for word := range strings.FieldsSeq(text) {
		word = strings.Trim(word, ":,.;()[]")
		if mayBeID(word) {
			ids = append(ids, word)
		} else if word != "" && word != "and" {
			break
		}
	}
	return ids
}

// mayBeID also takes a word such as hall-xyz, which only its place shows to be a ticket.
func mayBeID(token string) bool { return isTicket(token) || strings.Index(token, "-") > 0 }

func idsIn(text string) (ids []string) {
	for token := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isInID(r) }) {
		if token = strings.Trim(token, ".-"); mayBeID(token) && !slices.Contains(ids, token) {
			ids = append(ids, token)
		}
	}
	return ids
}

func ticketsIn(text string) []string {
	return slices.DeleteFunc(idsIn(text), func(id string) bool { return !isTicket(id) })
}

func sharesTicket(tickets []string, text string) bool {
	return slices.ContainsFunc(idsIn(text[:min(len(text), longestText)]), func(id string) bool { return slices.Contains(tickets, id) })
}
