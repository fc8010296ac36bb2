package consistency

import (
	"slices"
	"strconv"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// This file finds the sentences that speak against "complete", for status_conflict.

var (
	checkNames   = prose.Named("claim.check")
	stillRunning = prose.Named("loose.running")
	stillFailing = prose.Named("loose.failing")
	notOpen      = prose.Named("loose.excuse")
	countLinks   = prose.Named("loose.of")
	countedWork  = prose.Named("loose.counted")
	countedDone  = prose.Named("state.done")
	underWay     = prose.Named("loose.under_way")
	services     = prose.Named("loose.service")
	progress     = prose.Named("loose.progress")
	lastMile     = prose.Named("loose.needs")
)

// looseEnd returns the first sentence that leaves the work open, and what it says. The node is nil if there is none.
func looseEnd(pass *engine.Pass) (place *tree.Node, says string) {
	for node := range pass.File.Root.All() {
		if node.Text == "" || node.Kind == tree.Code || node.Kind == tree.Comment || node.Box == tree.Checked {
			continue
		}
		for _, sentence := range prose.Sentences(node.Statement()) {
			says := leavesOpen(sentence)
			if says != "" && !pass.Handoff.InPast(node) && !isSetAside(node) {
				return node, says
			}
		}
	}
	return nil, ""
}

func leavesOpen(sentence string) (says string) {
	words := withoutCode(sentence)
	running, isRunning := underWay.Find(words)
	switch {
	case saysOfCheck(words, stillRunning):
		says = "a check has not ended"
	case saysOfCheck(words, stillFailing):
		says = "a check fails"
	case isRunning && !services.In(words):
		says = "something has not ended"
		sentence = words[:running.Start] + " " + words[running.End:] // the "not" of "has not finished" excuses nothing
	case slices.ContainsFunc(strings.FieldsFunc(words, endsClause), countsShort):
		says = "only a part is done"
	case lastMile.In(sentence):
		says = "something is still needed"
	}
	if says != "" && notOpen.In(sentence) {
		return ""
	}
	return says
}

func endsClause(r rune) bool { return r == ';' || r == ',' || r == '\n' }

// saysOfCheck reports a phrase that closely follows the name of a check, as in "CI: still running".
func saysOfCheck(sentence string, phrases *prose.Phrases) bool {
	const mostWordsBetween = 1
	const reach = 120
	for check := range checkNames.All(sentence) {
		rest := sentence[check.End:min(len(sentence), check.End+reach)]
		match, ok := phrases.Find(rest)
		if !ok {
			continue
		}
		between := rest[:match.Start]
		isClose := len(prose.Words(between)) <= mostWordsBetween && !strings.ContainsAny(between, ",;(")
		upToPhrase := sentence[max(0, check.Start-reach) : check.End+match.Start]
		if isClose && !hasZero(upToPhrase) {
			return true
		}
	}
	return false
}

// hasZero reports a count of none at the end of a text, as in "0 tests" or "tests: 0".
func hasZero(text string) bool {
	words := prose.Words(text)
	return slices.Contains(words[max(0, len(words)-3):], "0")
}

// countsShort reports "3 of 6 phases are done", "tasks complete: 3/6", "Progress: 3 of 8 blocks" and "60% done".
func countsShort(clause string) bool {
	if !strings.ContainsAny(clause, digits) {
		return false
	}
	namesWork := countedWork.In(clause) && countedDone.In(clause)
	if !namesWork && !progress.In(clause) {
		return false
	}
	words := strings.Fields(strings.ReplaceAll(clause, "/", " / "))
	for i, word := range words {
		number, isShare := strings.CutSuffix(strings.Trim(word, "*().,:~"), "%")
		share, isNumber := numberIn(number)
		if isShare && isNumber && share < 100 && (i > 0 && isProgressLabel(words[i-1]) || i+1 < len(words) && progress.In(words[i+1])) {
			return true
		}
	}
	for i := 1; i+1 < len(words); i++ {
		if words[i] != "/" && !countLinks.In(words[i]) {
			continue
		}
		part, isPart := numberIn(words[i-1])
		whole, isWhole := numberIn(words[i+1])
		// In "phase 3 of 6 is done" the number names the phase that this handoff is about.
		isOrdinal := i > 1 && countedWork.In(words[i-2]) && !strings.Contains(words[i-2], ":")
		isDate := i+2 < len(words) && words[i+2] == "/" || i > 1 && words[i-2] == "/"
		// "Done 3/6" may be a date too.
		isCount := words[i] != "/" || namesWork || isProgressLabel(words[max(0, i-2)]) || i+2 < len(words) && progress.In(words[i+2])
		fallsShort := isPart && isWhole && part < whole
		if fallsShort && isCount && !isOrdinal && !isDate {
			return true
		}
	}
	return false
}

// isProgressLabel tells "Progress:" from "Done:", which a date may follow.
func isProgressLabel(word string) bool {
	return progress.In(word) && !countedDone.In(word) && strings.Contains(word, ":")
}

func numberIn(word string) (int, bool) {
	number, err := strconv.Atoi(strings.Trim(word, "*().,:"))
	return number, err == nil
}

// isSetAside reports a node under a title such as "Before the fix" or "Known issues".
func isSetAside(node *tree.Node) bool {
	for above := node.Parent; above != nil; above = above.Parent {
		isTitle := above.Parent != nil && above.Parent.Parent == nil && above.Level == 1
		if !isTitle && notOpen.In(above.Key) {
			return true
		}
	}
	return false
}
