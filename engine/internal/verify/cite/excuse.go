package cite

import (
	"strings"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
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
	// describing holds the cues that may as well describe some other noun, as "new" does in "the new parser".
	describing = prose.Named("path.describing")
	formerly   = prose.Named("path.formerly")
	// unfinishedWork holds what takes back a report of finished work, as "half" does.
	unfinishedWork = prose.Named("path.unfinished_work")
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

var (
	making    = prose.Named("task.making")
	aboutness = prose.Named("task.about")
)

// ticksOff reports a path that a ticked task says to make, as "[x] Create a.go" does, and "[x] Write a plan for a.go" does not.
func (s sentence) ticksOff(i int) bool {
	if s.holder.Box != tree.Checked || !s.first {
		return false
	}
	near := s.window(i)
	if near.from > 0 || aboutness.In(s.prose(0, i)) || hedging.In(s.prose(0, near.to)) || stillPlanned.In(s.prose(i+1, near.to)) {
		return false
	}
	_, opens := making.Opens(s.prose(0, i))
	_, followsLabel := making.Opens(s.prose(s.afterLabel(i), i))
	return opens || followsLabel
}

// reading is what a path's clause says of it.
type reading struct {
	done bool
	// planned says that the path may be still to come, and excused that it need not exist for another reason.
	planned, excused bool
	// unmade says that this holds for the whole document.
	unmade bool
}

func (r *reading) excuse(kind int, cue string) {
	r.planned = r.planned || kind == planned
	r.excused = r.excused || kind != planned
	r.unmade = r.unmade || unmaking.In(cue)
}

// read judges the i-th word, a path, by its own clause.
func (s sentence) read(i int) reading {
	clause := s.clause(i)
	before, after := s.prose(clause.from, i), s.prose(i+1, clause.to)
	reported := s.done || finishedWork.In(before+after)
	r := reading{done: reported && !unfinishedWork.In(before+after)}
	previous := strings.ToLower(s.word(i - 1))
	r.readBefore(before, previous)
	r.readAfter(after)

	own := s.partAt(i, clause)
	listedAsDeleted := i == 1 && s.word(0) == "D" // as git status prints it
	renamed := s.word(i+1) == "→" || s.word(i+1) == "->"
	struck := previous == "~~" || listedAsDeleted || renamed
	denied := denying.In(s.prose(max(clause.from, i-3), i)) || formerly.In(previous) || formerly.In(s.word(own.from))
	// Another repository sets the scene for the whole sentence.
	near := s.window(i)
	r.excused = r.excused || struck || denied || namesOtherRepository(s.prose(near.from, near.to))
	return r
}

func (r *reading) readBefore(before, previous string) {
	// What is removed in a file, or added to one, leaves the file there.
	inside := isOneOf(previous, insideWords)
	for match := range absence.All(before) {
		cue := strings.ToLower(before[match.Start:match.End])
		removedInside := match.List == removed && inside && !moving.In(cue)
		addedOrMade := match.List == planned && (r.done || isOneOf(previous, intoWords) && adding.In(cue))
		if !removedInside && !addedOrMade && reaches(cue, before[match.End:]) {
			r.excuse(match.List, cue)
		}
	}
}

func (r *reading) readAfter(after string) {
	for match := range absence.All(after) {
		cue := after[match.Start:match.End]
		// Chinese, Japanese and Korean put the verb last.
		toCome := !r.done && (cue[0] >= utf8.RuneSelf || stillPlanned.In(cue))
		if (match.List != planned || toCome) && reaches(cue, after[:match.Start]) {
			r.excuse(match.List, cue)
		}
	}
}

// reaches reports whether a cue speaks of a path across the words between them.
// In "the new parser lives in a.go", the verb is nearer, and "new" is left to the parser.
func reaches(cue, between string) bool { return !describing.In(cue) || !vouching.In(between) }
