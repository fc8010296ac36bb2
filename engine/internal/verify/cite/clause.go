package cite

import (
	"strings"

	"github.com/handofflint/handofflint/engine/prose"
)

// pause is how strongly a word is set off from the one before it.
type pause uint8

const (
	noPause pause = iota
	// weakPause may part two clauses, or only two entries of a list: a comma, a dash, a bracket or "and".
	weakPause
	// strongPause always parts two clauses: a semicolon, or a word such as "because".
	strongPause
)

var (
	joiners     = prose.Named("clause.joiner")
	dividers    = prose.Named("clause.divider")
	referrers   = prose.Named("clause.referrer")
	scenes      = prose.Named("clause.scene")
	copulas     = prose.Named("clause.copula")
	vouching    = prose.Named("path.vouching")
	clauseVerbs = prose.Named("clause.copula", "path.vouching", "path.finished_work")
)

// markBreaks notes where the clauses of a sentence may start. The words lie in the text.
func markBreaks(words []word, text string) {
	for i := 1; i < len(words); i++ {
		w := &words[i]
		if w.link {
			continue
		}
		gap := text[words[i-1].end():w.start]
		inOneCommand := w.command && words[i-1].command && !strings.Contains(gap, "`")
		if inOneCommand {
			continue
		}
		isDash := w.text == "-" || w.text == "–"
		switch {
		case strings.ContainsAny(gap, ";；") || !w.code && dividers.In(w.text):
			w.opens = strongPause
		case strings.ContainsAny(gap, ",，、()（）—") || !w.code && (isDash || joiners.In(w.text)):
			w.opens = weakPause
		}
	}
}

// part is a run of words without a break, from one index up to another.
type part struct{ from, to int }

// window returns the words near the i-th. The limit in bytes keeps long words from being read again for each of many paths.
func (s sentence) window(i int) part {
	const mostWords, mostBytes = 30, 1000
	near := part{max(0, i-mostWords), min(len(s.words), i+1+mostWords)}
	for s.words[i].start-s.words[near.from].start > mostBytes {
		near.from++
	}
	for s.words[near.to-1].start-s.words[i].start > mostBytes {
		near.to--
	}
	return near
}

// partAt returns the part that holds the i-th word, as far as it lies within the limits.
func (s sentence) partAt(i int, limits part) part {
	p := part{i, i + 1}
	for p.from > limits.from && s.words[p.from].opens == noPause {
		p.from--
	}
	for p.to < limits.to && s.words[p.to].opens == noPause {
		p.to++
	}
	return p
}

func (s sentence) prose(from, to int) string { return withoutCode(s.words[from:to]) }

// clause returns the words that speak of the i-th. A part without a verb of its own leans on its
// neighbours, as the last path does in "Create a.go, b.go and c.go", and the remark in "a.go (deleted)".
func (s sentence) clause(i int) part {
	limits := s.window(i)
	clause := s.partAt(i, limits)
	hasVerb := clauseVerbs.In(s.prose(clause.from, clause.to))
	for leans := !hasVerb; leans && clause.from > limits.from && s.words[clause.from].opens == weakPause; {
		previous := s.partAt(clause.from-1, limits)
		clause.from = previous.from
		leans = !clauseVerbs.In(s.prose(previous.from, previous.to))
	}
	// An opening such as "For example," or "On the server," sets the scene for the clause that follows it.
	opening := s.partAt(limits.from, limits)
	if opening.to == clause.from && scenes.In(s.prose(opening.from, opening.to)) {
		clause.from = opening.from
	}
	for clause.to < limits.to {
		next := s.partAt(clause.to, limits)
		text := s.prose(next.from, next.to)
		nextHasVerb := clauseVerbs.In(text)
		_, lacksSubject := copulas.Opens(text)
		nextIsClause := nextHasVerb && !lacksSubject
		afterStrongPause := s.words[next.from].opens == strongPause
		standsAlone := afterStrongPause || hasVerb && (nextIsClause || !isRemark(text))
		if standsAlone && !referrers.In(text) {
			break
		}
		clause.to, hasVerb = next.to, hasVerb || nextHasVerb
	}
	return clause
}

// isRemark reports a text that is too short to be about something else, such as "since deleted".
func isRemark(text string) bool {
	const mostWords = 4
	_, isPredicate := copulas.Opens(text)
	return isPredicate || strings.Count(text, " ") <= mostWords
}
