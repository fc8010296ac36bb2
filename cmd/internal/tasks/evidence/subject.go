package evidence

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/handofflint/handofflint/engine/prose"
)

// subject is what a task or a commit says that it does.
type subject struct {
	// words holds the stems of all of it. The rest leave out its labels, such as "fix(api):" and "(#12)".
	words prose.StemSet
	// opening is the stem of the first word, which is mostly the verb.
	opening string
	// laterOpenings holds the same for its other clauses, as "Export refunds, import invoices" has one.
	laterOpenings []string
	// particulars holds the stems that are not generic, and numbers those with a digit, in their order.
	particulars, numbers []string
	// reverts says that it takes other work back.
	reverts bool
}

var (
	leadingLabel  = regexp.MustCompile(`^\s*(\[[^\]]*\]|[A-Z]+-\d+:?\s|#\d+:?|\S+:\s)`)
	trailingLabel = regexp.MustCompile(`(\s*[(\[](#|!|[A-Z]+-)\d+[)\]])+$`)
	clauseBreak   = regexp.MustCompile(`[,;]`)
	// restoration is git's subject for the revert of a revert.
	restoration = regexp.MustCompile(`^(?:Reapply "(.*)"|Revert "Revert "(.*)".*")`)

	reverting = prose.Named("commit.revert")
	goneWords = prose.Named("path.removed")
)

func readSubject(text string) subject {
	if match := restoration.FindStringSubmatch(text); match != nil {
		return readSubject(match[1] + match[2])
	}
	s := subject{words: prose.Keywords(text, nil)}
	text = trailingLabel.ReplaceAllString(text, "")
	for {
		_, s.reverts = reverting.Opens(text)
		label := leadingLabel.FindString(text)
		if s.reverts || label == "" || alterations()[firstStem(label)] == removal {
			break
		}
		text = text[len(label):]
	}
	s.opening = firstStem(text)
	for _, clause := range clauseBreak.Split(text, -1)[1:] {
		s.laterOpenings = append(s.laterOpenings, firstStem(clause))
	}
	for _, stem := range prose.Stems(text) {
		if !genericWords.HasStem(stem) {
			s.particulars = append(s.particulars, stem)
		}
		if strings.ContainsFunc(stem, unicode.IsDigit) {
			s.numbers = append(s.numbers, stem)
		}
	}
	return s
}

func firstStem(text string) string {
	for _, stem := range prose.Stems(text) {
		return stem
	}
	return ""
}

// removal is the one action of "remove", "delete" and "drop". No word has this stem.
const removal = "<removal>"

// alterations gives the action of each verb that changes existing code, by the verb's stem.
var alterations = sync.OnceValue(func() map[string]string {
	actions := map[string]string{}
	for _, verb := range altersCode.Entries() {
		stem := firstStem(verb)
		actions[stem] = stem
		if genericWords.HasStem(stem) && goneWords.In(verb) {
			actions[stem] = removal
		}
	}
	return actions
})

// actionBeside returns what a subject does that another does not say. It is empty if it only makes the thing, as "add" does.
func (s subject) actionBeside(other subject) string {
	action := alterations()[s.opening]
	switch {
	case action == removal:
		return removal
	case other.words[s.opening], action == "" && genericWords.HasStem(s.opening):
		return ""
	}
	return s.opening
}

// doesTheSameAs tells "Remove X" from "Add X", and "to v3" from "to v2".
func (s subject) doesTheSameAs(task subject) bool {
	sameAction := s.actionBeside(task) == task.actionBeside(s) || slices.Contains(s.laterOpenings, task.opening)
	return sameAction && s.reverts == task.reverts && isSubsequence(task.numbers, s.numbers)
}

// countBeyond counts the particulars that another subject lacks.
func (s subject) countBeyond(other subject) (count int) {
	for _, stem := range s.particulars {
		if !other.words[stem] && stem != s.opening {
			count++
		}
	}
	return count
}

// isOnlyAbout reports a subject that names nothing but what another does.
func (s subject) isOnlyAbout(other subject) bool {
	isShared := func(stem string) bool { return other.words[stem] }
	return s.countBeyond(other) == 0 && slices.ContainsFunc(s.particulars, isShared)
}

func isSubsequence(part, whole []string) bool {
	for _, word := range whole {
		if len(part) > 0 && part[0] == word {
			part = part[1:]
		}
	}
	return len(part) == 0
}
