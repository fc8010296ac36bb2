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
)

func (m *mapper) isOpenBlocker(entry handoff.Value) bool {
	node := entry.Node
	flag := m.flagOf(node, blockingKeys)
	switch {
	case node.Kind == tree.Bool, entry.Text == "0", m.isTickedOff(entry), flag != nil && !isTrue(flag):
		return false
	case m.deniesBlockers(entry.Text), node.Key != "" && m.languages.SaysNone(node.Text) && m.deniesBlockers(node.Text):
		return false // "None", or "Backend: none"
	}
	return !m.isDismissed(entry.Text) && !slices.ContainsFunc(node.Children, m.dismissesParent)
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
	for entry != "" {
		var clause string
		clause, entry = cutClause(entry)
		match, ok := m.words(dismissed).Find(clause)
		if !ok {
			continue
		}
		// In "no quota yet but not blocking", the "no" is of another clause.
		words := strings.Fields(clause[:match.Start])
		slices.Reverse(words)
		if divider := slices.IndexFunc(words, dividers.In); divider >= 0 {
			words = words[:divider]
		}
		if !slices.ContainsFunc(words, m.words(undoing).In) {
			return true
		}
	}
	return false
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
