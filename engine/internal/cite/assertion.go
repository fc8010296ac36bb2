package cite

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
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

func (f *finder) assert(kind handoff.AssertionKind, value handoff.Value, path string) {
	if len(f.assertions) < maxCitations && !strings.Contains(value.Text, "***") {
		f.assertions = append(f.assertions, handoff.Assertion{Value: value, Kind: kind, Path: path})
	}
}

// assertionsIn reads what a sentence asserts. A false alarm costs more than a miss, so any hedge in the sentence silences all of it.
func (f *finder) assertionsIn(s sentence) {
	text := withoutCode(s.words)
	elsewhere := namesOtherRepository(text)
	unsettled := elsewhere || unsettling.In(text)
	if unsettled {
		f.noteUnsettled(s)
	}
	if s.past || elsewhere {
		return
	}
	if !s.optional && !unsettled {
		f.commands(s)
	}
	if hedging.In(text) {
		return
	}
	if !s.optional && !unsettled {
		f.symbols(s)
	}
	if !s.ahead {
		f.absences(s)
		f.cleanTree(s, text)
	}
}

func (f *finder) noteUnsettled(s sentence) {
	for i, w := range s.words {
		endsSpan := i+1 == len(s.words) || !s.sameSpan(i, i+1)
		if w.code && endsSpan {
			f.unsettled[w.text] = true
			f.unsettled[symbolName(w.text)] = true
		}
	}
	delete(f.unsettled, "")
}

// sameSpan reports whether two neighbours lie between the same backticks.
func (s sentence) sameSpan(i, j int) bool {
	return s.words[i].command && s.words[j].command && !strings.Contains(s.node.Text[s.words[i].end():s.words[j].start], "`")
}

// settledAssertions leaves out those whose name another sentence puts in doubt, as "Add a `preview` target" does for `make preview`.
func (f *finder) settledAssertions() []handoff.Assertion {
	return slices.DeleteFunc(f.assertions, func(a handoff.Assertion) bool {
		if a.Kind == handoff.CommandAssertion {
			lastLine := a.Text[strings.LastIndexByte(a.Text, '\n')+1:]
			return slices.ContainsFunc(strings.Fields(lastLine)[1:], func(name string) bool { return f.unsettled[name] })
		}
		return a.Kind == handoff.SymbolAssertion && f.unsettled[a.Text]
	})
}

// commands takes each code span of several words, after the "cd" that an earlier span of the sentence may hold.
func (f *finder) commands(s sentence) {
	move := ""
	for i := 0; i < len(s.words); i++ {
		first := s.words[i]
		if !first.command {
			continue
		}
		for i+1 < len(s.words) && s.sameSpan(i, i+1) {
			i++
		}
		node := s.node.Part(first.start, s.words[i].end())
		f.command(node, &move)
	}
}

// script takes each line of a code block.
func (f *finder) script(block *tree.Node, outer context) {
	if outer.optional || outer.past {
		return
	}
	offset, move := 0, ""
	for line := range strings.Lines(block.Text) {
		if command := strings.TrimSpace(line); strings.Contains(command, " ") {
			start := offset + strings.Index(line, command)
			f.command(block.Part(start, start+len(command)), &move)
		}
		offset += len(line)
	}
}

// command asserts a line. move holds the last line before it that changed the folder.
func (f *finder) command(node *tree.Node, move *string) {
	line := strings.Join(strings.Fields(strings.TrimPrefix(node.Text, "$ ")), " ")
	if line == "" || len(line) > longestWord {
		return
	}
	f.assert(handoff.CommandAssertion, handoff.Value{Text: *move + line, Node: node}, "")
	if strings.HasPrefix(line, "cd ") {
		change, _, _ := strings.Cut(line, " &&")
		*move = change + "\n"
	}
}

// absences reads "a.go does not exist yet" and "I deleted a.go". The clause must say no more,
// since "does not exist on the server" and "deleted a.go's tests" leave the file where it is.
func (f *finder) absences(s sentence) {
	for i, w := range s.words {
		name, line, certainty := readPath(w)
		if certainty == noPath || line > 0 || w.command || len(f.assertions) == maxCitations {
			continue
		}
		own := s.partAt(i, s.window(i))
		if slices.ContainsFunc(s.words[i+1:own.to], func(other word) bool { return !other.isProse() }) {
			continue
		}
		before, after := s.prose(own.from, i), s.prose(i+1, own.to)
		saidAfter := isOnly(after, absentAfter) && onlyFillers(before)
		saidBefore := isOnly(before, absentBefore) && onlyFillers(after) && own.to == len(s.words)
		alone := !slices.ContainsFunc(s.words[own.from:i], func(other word) bool { return !other.isProse() })
		if alone && (saidAfter || saidBefore) {
			f.assert(handoff.AbsenceAssertion, s.value(w, name), name)
		}
	}
}

// isOnly reports whether a text holds one of the phrases, and nothing else that matters.
func isOnly(text string, phrases *prose.Phrases) bool {
	match, found := phrases.Find(text)
	return found && onlyFillers(text[:match.Start]) && onlyFillers(text[match.End:])
}

func onlyFillers(text string) bool {
	end := 0
	for match := range fillers.All(text) {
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
	node := s.node.Part(s.words[0].start, s.words[len(s.words)-1].end())
	f.assert(handoff.CleanAssertion, handoff.Value{Text: node.Text, Node: node}, "")
}
