package freeform

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file tells the entries under "Blockers" that say that they block nothing. Any other entry is open.

var (
	absences     = prose.Named("blocker.absence")
	deniedNouns  = prose.Named("blocker.denied", "label.blockers", "label.risks")
	fillers      = prose.Named("blocker.filler", "none.idle_word")
	forNow       = prose.Named("none.for_now")
	dividers     = prose.Named("clause.divider")
	blockingKeys = prose.Named("key.blocking")
	exceptions   = prose.Named("blocker.exception")
	provisos     = prose.Named("blocker.proviso")
	stillBlocked = prose.Named("blocker.holding")
	persisting   = prose.Named("blocker.holding", "blocker.persisting")
)

func (m *mapper) isOpenBlocker(entry handoff.Value) bool {
	node := entry.Node
	flag := m.flagOf(node, blockingKeys)
	switch {
	case node.Kind == tree.Bool, entry.Text == "0", m.isTickedOff(entry), flag != nil && !isTrue(flag):
		return false
	case m.deniesBlockers(entry.Text), node.Key != "" && m.languages.SaysNone(node.Text) && m.deniesBlockers(node.Text):
		return m.takesDenialBack(entry.Text) // "None", or "Backend: none"
	}
	return !m.isDismissed(entry.Text) && !slices.ContainsFunc(node.Children, m.dismissesParent)
}

// takesDenialBack reports "None except the key", and "None for the code. The deploy is blocked on legal".
func (m *mapper) takesDenialBack(entry string) bool {
	if exception, ok := m.words(exceptions).Find(m.languages.FirstSentence(entry)); ok {
		return !m.isDismissed(entry[exception.End:])
	}
	claim, rest := m.cutClaim(stillBlocked, entry)
	return claim != "" && !m.isDismissed(rest)
}

// hasProviso reports "None, but we need the key". That may not hold the work, but the receiver must see it.
func (m *mapper) hasProviso(entry string) bool {
	turn, ok := m.words(provisos).Find(entry)
	return ok && m.deniesBlockers(entry) && m.words(lacking).In(entry[turn.End:])
}

// dismissesParent reports a detail of a blocker such as "Resolved on Monday" or "Status: fixed".
func (m *mapper) dismissesParent(detail *tree.Node) bool {
	_, opens := m.words(dismissed).Opens(detail.Statement())
	return opens && detail.Kind == tree.Item || m.vocabulary.classify(detail.Key).has(status) && m.isDismissed(detail.Text)
}

// flagOf returns the true or false that an object has under one of the keys, or nil.
func (m *mapper) flagOf(node *tree.Node, keys *prose.Phrases) *tree.Node {
	for _, key := range m.words(keys).Entries() {
		if flag := node.Get(key); flag != nil && flag.Kind == tree.Bool {
			return flag
		}
	}
	return nil
}

// deniesBlockers tells "None", "Nothing major" and "No real blockers" from "No access" and "Nothing works".
func (m *mapper) deniesBlockers(text string) bool {
	clause, _ := cutClause(text)
	if when, ok := m.words(forNow).Opens(text); ok {
		clause, _ = cutClause(strings.TrimLeft(text[when.End:], ",:，、 "))
	}
	opening, ok := m.words(absences).Opens(clause)
	if !ok {
		return m.languages.SaysNone(text)
	}
	rest := clause[opening.End:]
	noun, isDenied := m.words(deniedNouns).Find(rest)
	if isDenied {
		rest = rest[:noun.Start]
	}
	return isDenied && len(prose.Words(rest)) <= 1 || !hasWord(without(m.words(fillers), rest))
}

// isDismissed reports an entry with a clause that calls it resolved, or harmless.
func (m *mapper) isDismissed(entry string) bool {
	claim, rest := m.cutClaim(dismissed, entry)
	// A tag or "not blocking" speaks of the whole entry. "The key is fixed, but staging is still down" does not.
	isOfWhole := strings.IndexAny(strings.TrimLeft(rest, "* "), ")]:—–-") == 0 || m.words(deniedNouns).In(claim)
	return claim != "" && (isOfWhole || !m.words(persisting).In(rest))
}

// cutClaim returns the first of the phrases that its clause does not deny, and all that follows it. Both are empty if there is none.
func (m *mapper) cutClaim(phrases *prose.Phrases, text string) (claim, rest string) {
	for text != "" {
		clause, after := cutClause(text)
		if match, ok := m.words(phrases).Find(clause); ok && !m.deniesWhatFollows(clause[:match.Start]) {
			return clause[match.Start:match.End], text[match.End:]
		}
		text = after
	}
	return "", ""
}

func (m *mapper) deniesWhatFollows(opening string) bool {
	// In "no quota yet but not blocking", the "no" is of another clause.
	words := strings.Fields(opening)
	slices.Reverse(words)
	if divider := slices.IndexFunc(words, dividers.In); divider >= 0 {
		words = words[:divider]
	}
	return slices.ContainsFunc(words, m.words(undoing).In)
}

// cutClause splits a text at its first mark that ends a clause.
func cutClause(text string) (clause, rest string) {
	for at, r := range text {
		_, size := utf8.DecodeRuneInString(text[at:])
		after := text[at+size:]
		endsBeforeSpace := strings.ContainsRune(".!:", r) && strings.HasPrefix(strings.TrimLeft(after, "*"), " ")
		isDash := r == ' ' && (strings.HasPrefix(after, "- ") || strings.HasPrefix(after, "-> "))
		if at > 0 && (endsBeforeSpace || isDash || strings.ContainsRune(",;(|—–→。，；：（", r)) {
			return text[:len(text)-len(after)], after
		}
	}
	return text, ""
}
