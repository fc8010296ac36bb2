package cite

import (
	"strings"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
)

// The kinds of absence.
const (
	removed = iota
	unreal
	planned
)

// absence holds what says that a path need not be there.
var absence = prose.Named([]string{
	removed: "path.removed",
	unreal:  "path.unreal",
	planned: "path.planned",
}...)

var (
	// stillPlanned holds what, after a path, says that it is to come. Other verbs there tell why it is to be changed.
	stillPlanned = prose.Named("path.planned_after")
	// unmaking holds the words so definite that they hold for the path all through the document.
	unmaking = prose.Named("path.definite")
	// denying holds what takes a path back when it stands just before it.
	denying = prose.Named("path.denial")
	// finishedWork holds the verbs that report work as done.
	finishedWork = prose.Named("path.finished_work")
	insideWords  = prose.Named("path.inside")
	moving       = prose.Named("path.moving")
	adding       = prose.Named("path.adding")
	intoWords    = prose.Named("path.into")

	repositories = prose.Named("repository.noun")
	otherWords   = prose.Named("repository.other")
	articles     = prose.Named("repository.article")
	sameWords    = prose.Named("repository.same")
)

// isOptional judges a label or a table row, whose words speak of every path in or under it.
func isOptional(text string, done bool) bool {
	for match := range absence.All(text) {
		if match.List != planned || !done {
			return true
		}
	}
	return namesOtherRepository(text)
}

// namesOtherRepository finds "the billing repo" and "another repository".
func namesOtherRepository(text string) bool {
	for match := range repositories.All(text) {
		words := strings.Fields(strings.ToLower(text[max(0, match.Start-60):match.Start]))
		last := len(words) - 1
		isOther := last >= 0 && isOneOf(words[last], otherWords)
		isNamed := last >= 1 && isOneOf(words[last-1], articles) && !isOneOf(words[last], sameWords)
		if isOther || isNamed {
			return true
		}
	}
	return false
}

// around returns the words near the i-th. The limit in bytes keeps long words from being read again for each of many paths.
func (s sentence) around(i int) (before, after string) {
	const mostWords, mostBytes = 30, 1000
	own := s.words[i]
	from, to := max(0, i-mostWords), min(len(s.words), i+1+mostWords)
	for own.start-s.words[from].start > mostBytes {
		from++
	}
	for s.words[to-1].start-own.start > mostBytes {
		to--
	}
	return withoutCode(s.words[from:i]), withoutCode(s.words[i+1 : to])
}

// excuses reports whether the sentence says that its i-th word, a path, need not exist, and whether that holds for the whole document.
func (s sentence) excuses(i int, done bool) (excused, unmade bool) {
	before, after := s.around(i)
	// What is removed in a file, or added to one, leaves the file there.
	previous := strings.ToLower(s.word(i - 1))
	inside := isOneOf(previous, insideWords)
	for match := range absence.All(before) {
		verb := strings.ToLower(before[match.Start:match.End])
		removedInside := match.List == removed && inside && !moving.In(verb)
		addedOrMade := match.List == planned && (done || isOneOf(previous, intoWords) && adding.In(verb))
		if !removedInside && !addedOrMade {
			excused, unmade = true, unmade || unmaking.In(verb)
		}
	}
	for match := range absence.All(after) {
		// Chinese, Japanese and Korean put the verb last.
		if verb := after[match.Start:match.End]; match.List != planned || !done && (verb[0] >= utf8.RuneSelf || stillPlanned.In(verb)) {
			excused, unmade = true, unmade || unmaking.In(verb)
		}
	}
	struck := previous == "~~" || i == 1 && s.word(0) == "D"
	return excused || struck || among(s.word(i+1), " → -> ") || denying.In(s.before(i, 3)) || namesOtherRepository(before+after), unmade
}
