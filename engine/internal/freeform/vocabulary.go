package freeform

import (
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

// This file names the lists that the mapper reads. engine/prose/languages/en.txt says what each is for.

// labels holds what introduces each concept.
var labels = newLexicon([]meaning[concepts]{
	{"label.neutral", neutral},
	{"label.next_step", nextStep},
	{"label.history", history},
	{"label.subject", subject | topic},
	{"label.constraints", constraints | risks},
	{"label.decisions", decisions | risks},
	{"label.cautions", cautions | risks},
	{"label.attempts", attempts | risks},
	{"label.verifying", verifying | evidence},
	{"label.remaining", remaining},
	{"label.outlook", outlook},
	{"label.running", running},
	{"label.completed", completed},
	{"label.blockers", blockers},
	{"label.risks", risks},
	{"label.resolved", resolved},
	{"label.criteria", criteria},
	{"label.evidence", evidence},
	{"label.inputs", inputs},
	{"label.objective", objective},
	{"label.topic", topic},
	{"label.owner", owner},
	{"label.status", status},
	{"label.updated", updated},
	{"label.dated", dated},
	{"label.branch", branch},
	{"label.commit", commit},
	{"label.overview", overview},
})

// states holds what a status can say.
var states = newLexicon([]meaning[state]{
	{"state.held", held},
	{"state.cancelled", cancelled},
	{"state.superseded", superseded},
	{"state.unfinished", unfinished},
	{"state.done", done},
	{"state.stuck", stuck},
	{"state.waiting", waiting},
	{"state.part", part},
	{"state.whole", whole},
})

var (
	finishing    = prose.Named("sentence.finished")
	finishingAll = prose.Named("sentence.all_finished")
	conditional  = prose.Named("sentence.conditional")
	directing    = prose.Named("sentence.directing")
	stages       = prose.Named("label.stage")
	hindered     = prose.Named("sentence.hindered")
	lacking      = prose.Named("sentence.lacking")
	reasons      = prose.Named("label.reason")
	taskTitles   = prose.Named("label.tasks")
	unstarted    = prose.Named("state.unstarted")
	waived       = prose.Named("entry.waived")
	undoing      = prose.Named("entry.not_dismissed")
	dismissed    = prose.Named("entry.dismissed")
	textKeys     = prose.Named("key.text")
	doneKeys     = prose.Named("key.done")
	faults       = prose.Named("tone.faults")
	settling     = prose.Named("label.settling")
	reservations = prose.Named("state.reservation")
	foremost     = prose.Named("label.foremost")
)

// without returns a text with a space in place of each of the phrases.
func without(phrases *prose.Phrases, text string) string {
	var rest strings.Builder
	from := 0
	for match := range phrases.All(text) {
		rest.WriteString(text[from:match.Start] + " ")
		from = match.End
	}
	return rest.String() + text[from:]
}

// meaning ties a named list of phrases to what they say.
type meaning[T any] struct {
	list  string
	means T
}

// lexicon looks for several lists at once. Where two hold the same phrase, the earlier one wins.
type lexicon[T any] struct {
	lists   []meaning[T]
	phrases *prose.Phrases
}

func newLexicon[T any](lists []meaning[T]) lexicon[T] {
	var names []string
	for _, entry := range lists {
		names = append(names, entry.list)
	}
	return lexicon[T]{lists, prose.Named(names...)}
}

// means returns what a match of the lexicon's phrases says.
func (l lexicon[T]) means(match prose.Match) T { return l.lists[match.List].means }
