package freeform

import (
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

var (
	readying        = prose.Named("step.readying")
	sessionCommands = prose.Named("step.session_command")
	// prohibitions has in its second list what only sounds like one, as "Don't forget" does.
	prohibitions = prose.Named("sentence.forbidding", "sentence.reminding")
)

// isRoutine reports a step that only gets the reader ready, and then asks for nothing more.
func (m *mapper) isRoutine(text string) bool {
	const longest = 160
	text = m.languages.FirstSentence(text)
	if len(text) > longest || !m.opensWithRoutine(text) {
		return false
	}
	for match := range m.words(sequels).All(text) {
		rest := text[match.End:]
		if m.isAction(rest) && !m.opensWithRoutine(rest) {
			return false
		}
	}
	return true
}

// goesOnToWork reports a later sentence that gives an order of its own, as in "Start a new session. Add the rows."
func (m *mapper) goesOnToWork(text string) bool {
	const reach = 600
	for start, sentence := range m.languages.Sentences(text[:min(len(text), reach)]) {
		if start > 0 && m.opensWithWork(sentence) && !m.isRoutine(sentence) && !m.forbids(sentence) {
			return true
		}
	}
	return false
}

// opensWithWork reports a verb such as "Fix", as opposed to "Run" or "Check".
func (m *mapper) opensWithWork(text string) bool {
	_, readies := m.words(readying).Opens(text)
	return !readies && m.opensWithVerb(text)
}

// forbids reports a sentence such as "Please don't retry the job".
func (m *mapper) forbids(sentence string) bool {
	match, ok := m.words(prohibitions).Find(sentence)
	return ok && match.List == 0 && len(prose.Words(sentence[:match.Start])) <= 1
}

func (m *mapper) opensWithRoutine(text string) bool {
	if _, reads := m.words(readingVerbs).Opens(afterTag(text)); reads && m.words(orientation).In(text) {
		return true
	}
	if m.callsSessionCommand(text) {
		return true
	}
	match, ok := m.words(routineWords).Find(text)
	return ok && m.onlyLeadsUp(text[:match.Start])
}

// onlyLeadsUp reports the few words that may stand before a routine, as in "Run git status". "Fix git status" is work.
func (m *mapper) onlyLeadsUp(before string) bool {
	return len(prose.Words(before)) <= 2 && !m.opensWithWork(before)
}

// callsSessionCommand reports a step such as "Resume with `/work:resume`".
func (m *mapper) callsSessionCommand(text string) bool {
	before, command, found := strings.Cut(text, "`/")
	name, _, _ := strings.Cut(command, "`")
	// A path, or a command with an argument, says more than that.
	return found && !strings.ContainsAny(name, "/ ") && m.words(sessionCommands).In(name) && m.onlyLeadsUp(before)
}
