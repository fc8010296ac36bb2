package cite

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

var (
	// earlier holds what sets a text in the past, as the heading "Previous session" does.
	earlier = prose.Named("assertion.earlier")
	// hedging holds what keeps a sentence from being a plain statement about this repository today.
	hedging = prose.Named("assertion.hedge", "assertion.earlier")
	// unsettling holds what says that the names in a sentence may be still to come, or gone.
	unsettling = prose.Named("assertion.unsettled")

	allCommitted = prose.Named("assertion.clean")
	excepting    = prose.Named("assertion.exception")
	absentBefore = prose.Named("assertion.absent_before")
	absentAfter  = prose.Named("assertion.absent_after")
	fillers      = prose.Named("assertion.filler")
)

func (f *finder) assert(assertion handoff.Assertion) {
	if !strings.Contains(assertion.Text, "***") {
		f.assertions = append(f.assertions, assertion)
	}
}

// assertionsIn reads what a sentence asserts. A false alarm costs more than a miss, so a hedge anywhere in it counts.
func (f *finder) assertionsIn(s sentence) {
	text := withoutCode(s.words)
	elsewhere := namesOtherRepository(text)
	unsettled := unsettling.In(text)
	s.optional = s.optional || elsewhere
	f.spans(s, unsettled)
	f.admitsUnpushed = f.admitsUnpushed || notPushed.In(text)
	if s.past || elsewhere || hedging.In(text) {
		return
	}
	if !s.optional && !unsettled {
		f.symbols(s)
	}
	if !s.ahead {
		f.absences(s, text)
		f.cleanTree(s, text)
		f.pushes(s, text)
	}
}

// settledAssertions leaves out those whose name another sentence puts in doubt, as "Add a `preview` target" does for `make preview`.
func (f *finder) settledAssertions() []handoff.Assertion {
	return slices.DeleteFunc(f.assertions, func(a handoff.Assertion) bool {
		if a.Kind == handoff.CommandAssertion {
			lastLine := a.Text[strings.LastIndexByte(a.Text, '\n')+1:]
			return slices.ContainsFunc(strings.Fields(lastLine)[1:], func(name string) bool { return f.unsettled[name] })
		}
		if a.Kind == handoff.PushedBranchAssertion {
			return f.admitsUnpushed
		}
		return a.Kind == handoff.SymbolAssertion && f.unsettled[a.Text]
	})
}

// absences reads "a.go does not exist yet" and "I deleted a.go". The clause must say no more,
// since "does not exist on the server" and "deleted a.go's tests" leave the file where it is.
func (f *finder) absences(s sentence, text string) {
	if !absentBefore.In(text) && !absentAfter.In(text) {
		return
	}
	for i, w := range s.words {
		name, line, certainty := readPath(w)
		if certainty == noPath || line > 0 || w.command {
			continue
		}
		own := s.partAt(i, s.window(i))
		// A colon after a whole clause starts another, as in "It is not built: there is no a.go". "On staging:" belongs to what follows.
		if start := s.afterLabel(i); start > own.from && clauseVerbs.In(s.prose(own.from, start)) && !scenes.In(s.prose(own.from, start)) {
			own.from = start
		}
		if slices.ContainsFunc(s.words[i+1:own.to], func(other word) bool { return !other.isProse }) {
			continue
		}
		before, after := s.prose(own.from, i), s.prose(i+1, own.to)
		saidAfter := isOnly(after, absentAfter) && onlyFillers(before)
		saidBefore := isOnly(before, absentBefore) && onlyFillers(after) && own.to == len(s.words)
		alone := !slices.ContainsFunc(s.words[own.from:i], func(other word) bool { return !other.isProse })
		if alone && (saidAfter || saidBefore) {
			f.assert(handoff.Assertion{Kind: handoff.AbsenceAssertion, Value: s.value(w, name), Path: name})
		}
	}
}

// isOnly reports whether a text holds one of the phrases, and nothing else that matters.
func isOnly(text string, phrases *prose.Phrases) bool {
	match, found := phrases.Find(text)
	return found && onlyFillers(text[:match.Start]) && onlyFillers(text[match.End:])
}

func onlyFillers(text string) bool { return holdsOnly(text, fillers) }

// holdsOnly reports whether every word of a text belongs to one of the phrases.
func holdsOnly(text string, phrases *prose.Phrases) bool {
	end := 0
	for match := range phrases.All(text) {
		if len(prose.Words(text[end:match.Start])) > 0 {
			return false
		}
		end = match.End
	}
	return len(prose.Words(text[end:])) == 0
}

// cleanTree reads "everything is committed". The text is the sentence's prose.
func (f *finder) cleanTree(s sentence, text string) {
	end := 0
	for match := range allCommitted.All(text) {
		if excepting.In(text[end:match.Start]) {
			return
		}
		end = match.End
	}
	if end == 0 || excepting.In(text[end:]) {
		return
	}
	f.assert(handoff.Assertion{Kind: handoff.CleanAssertion, Value: s.whole()})
}

func (s sentence) whole() handoff.Value {
	node := s.node.Part(s.words[0].start, s.words[len(s.words)-1].end())
	return handoff.Value{Text: node.Text, Node: node}
}
