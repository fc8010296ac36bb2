package currency

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

var (
	closing      = prose.Named("history.closing")
	attempting   = prose.Named("history.attempt")
	reopening    = prose.Named("history.reopening")
	narrowing    = prose.Named("history.narrowing")
	ticketWords  = prose.Named("history.before_ticket")
	partialWords = prose.Named("history.partial")
)

// proveByTickets marks each step as done whose ticket a commit closes. One with several tickets needs them all closed.
func (c *comparison) proveByTickets() {
	for _, s := range atMost(c.steps, mostSteps) {
		if s.Proved {
			continue
		}
		var closed []string
		var closer *repo.Commit
		for _, label := range labelsOf(s.Text) {
			commit := c.closerOf(label)
			if commit == nil && isTicket(label) {
				closer = nil
				break
			}
			isShared := func(other *step) bool { return other != s && sharesTicket([]string{label}, other.Text) }
			if commit != nil && !slices.ContainsFunc(c.steps, isShared) && !slices.ContainsFunc(c.finished, isShared) {
				closed, closer = append(closed, label), commit
			}
		}
		if closer != nil {
			s.State, s.Proved, s.doneIn, s.tickets = handoff.Done, true, closer, closed
			s.Reason = fmt.Sprintf("%s is done: %s closes its ticket", s.name, c.describe(closer))
		}
	}
}

// closerOf returns the newest commit that closes a ticket, and was neither reverted nor reopened, or nil. It may be the handoff's own.
func (c *comparison) closerOf(ticket string) *repo.Commit {
	for _, commit := range c.history.commits {
		if reopens(commit, ticket) {
			return nil
		}
		if !c.history.isUndone[commit.ID] && closes(commit, ticket) {
			return commit
		}
	}
	if own := c.origin.commit; own != nil && closes(own, ticket) {
		return own
	}
	return nil
}

var (
	// linkOrMarkup leaves the text of a link, as its brackets, in "once [#4](url) lands", set nothing apart.
	linkOrMarkup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^][]*)\]\([^)]*\)|[*_` + "`]") })
	bracketed    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[(\[][^][()]*[)\]]`) })
)

// labelsOf returns the ids that lead a step, or stand alone in brackets.
func labelsOf(text string) []string {
	const mostLabels = 10
	text = text[:min(len(text), longestText)]
	if len(idsIn(text)) == 0 {
		return nil
	}
	text = linkOrMarkup().ReplaceAllString(text, "$1")
	labels, _ := leadingIDs(strings.TrimLeftFunc(text, func(r rune) bool { return r != '#' && !unicode.IsLetter(r) }))
	for _, inside := range bracketed().FindAllString(text, -1) {
		if ids, isAll := leadingIDs(inside); isAll {
			labels = append(labels, ids...)
		}
	}
	return atMost(labels, mostLabels)
}

// closes reports a message such as "Closes HALL-214" or "Fixes #3, #4".
func closes(commit *repo.Commit, ticket string) bool {
	if !mayName(commit, ticket) {
		return false
	}
	if _, takesBack := reverting.Opens(commit.Subject); takesBack {
		return false
	}
	isTheTicket := func(id string) bool { return strings.EqualFold(id, ticket) }
	for i, line := range strings.Split(commit.Subject+"\n"+commit.Body, "\n") {
		if !sharesTicket([]string{ticket}, line) {
			continue
		}
		for keyword := range closing.All(line) {
			rest := line[keyword.End:]
			// "fix:" and "fix(scope):" only say what kind of commit it is, and "Fix dark-mode" names no ticket.
			isKind := i == 0 && strings.EqualFold(line[:keyword.End], "fix") && (strings.IndexAny(rest, ":(") == 0 || !hasNumber(ticket))
			ids, isAll := leadingIDs(prose.FirstSentence(rest))
			if !isKind && (isAll || isTicket(ticket)) && slices.ContainsFunc(ids, isTheTicket) && !isHedged(line[:keyword.Start], rest) {
				return true
			}
		}
	}
	return false
}

// mayName rules most commits out at little cost. The end of a ticket's id is the same in either case.
func mayName(commit *repo.Commit, ticket string) bool {
	end := ticket[strings.LastIndexFunc(ticket, unicode.IsLetter)+1:]
	return strings.Contains(commit.Subject, end) || strings.Contains(commit.Body, end)
}

func reopens(commit *repo.Commit, ticket string) bool {
	if !mayName(commit, ticket) {
		return false
	}
	message := commit.Subject + "\n" + commit.Body
	return sharesTicket([]string{ticket}, message) && reopening.In(message)
}

// isHedged reports "partly fixes", "does not fix", "will fix", "fixes #3 only for euros" and "fixes #3 (1 of 2)".
func isHedged(before, after string) bool {
	const reach = 3
	words := strings.Fields(before[strings.LastIndexAny(before, ".,;(")+1:])
	near := strings.Join(words[max(0, len(words)-reach):], " ")
	if denialWords.In(near) || aheadWords.In(near) || partialWords.In(near) || attempting.In(near) || strings.Contains(near, "n't") {
		return true
	}
	words = slices.DeleteFunc(strings.Fields(prose.FirstSentence(after)), func(word string) bool { return len(idsIn(word)) > 0 })
	sequel := strings.Join(words, " ")
	return len(words) <= 2 && partialWords.In(sequel) || narrowing.In(sequel) || countsPart(before+" "+sequel)
}

var fraction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(\d)(?:/| of )(\d)\b`) })

// countsPart reports "1/3" and "2 of 3", but not "3 of 3".
func countsPart(text string) bool {
	numbers := fraction().FindStringSubmatch(text)
	return numbers != nil && numbers[1] < numbers[2]
}

// leadingIDs returns the list that a text starts with, as in ": issue #3, #4 and #5", and whether that is all of the text.
func leadingIDs(text string) (ids []string, isAll bool) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",:：—–", r) }) {
		word = strings.Trim(word, ".;()[]*`&+")
		if mayBeID(word) && !strings.ContainsFunc(word, func(r rune) bool { return !isInID(r) }) {
			ids = append(ids, word)
		} else if word != "" && !ticketWords.In(word) {
			return ids, false
		}
	}
	return ids, true
}

// mayBeID also takes a word such as hall-xyz, which only its place shows to be a ticket.
func mayBeID(token string) bool { return isTicket(token) || strings.Index(token, "-") > 0 }

func idsIn(text string) (ids []string) {
	for token := range strings.FieldsFuncSeq(text[:min(len(text), 2*longestText)], func(r rune) bool { return !isInID(r) }) {
		if token = strings.Trim(token, ".-"); mayBeID(token) {
			ids = append(ids, token)
		}
	}
	return ids
}

func sharesTicket(tickets []string, text string) bool {
	return slices.ContainsFunc(idsIn(text), func(id string) bool {
		return slices.ContainsFunc(tickets, func(ticket string) bool { return strings.EqualFold(id, ticket) })
	})
}
