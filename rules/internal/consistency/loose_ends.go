package consistency

import (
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
	switch {
	case saysOfCheck(sentence, stillRunning):
		says = "a check has not ended"
	case saysOfCheck(sentence, stillFailing):
		says = "a check fails"
	case countsShort(sentence):
		says = "only a part is done"
	case lastMile.In(sentence):
		says = "something is still needed"
	}
	if says != "" && notOpen.In(sentence) {
		return ""
	}
	return says
}

// saysOfCheck reports a phrase that closely follows the name of a check, as in "CI: still running".
func saysOfCheck(sentence string, phrases *prose.Phrases) bool {
	const mostWordsBetween = 1
	// These keep a sentence of nothing but checks from costing quadratic time.
	const reach, mostChecks = 120, 100
	count := 0
	for check := range checkNames.All(sentence) {
		count++
		if count > mostChecks {
			break
		}
		rest := sentence[check.End:min(len(sentence), check.End+reach)]
		match, ok := phrases.Find(rest)
		if !ok {
			continue
		}
		between := rest[:match.Start]
		isClose := len(prose.Words(between)) <= mostWordsBetween && !strings.ContainsAny(between, ",;(")
		upToPhrase := sentence[max(0, check.Start-reach) : check.End+match.Start]
		if isClose && !hasZero(upToPhrase) && !prose.InCode(sentence, check.Start) {
			return true
		}
	}
	return false
}

// hasZero reports a count of none at the end of a text, as in "0 tests" or "tests: 0".
func hasZero(text string) bool {
	words := prose.Words(text)
	for _, word := range words[max(0, len(words)-3):] {
		if word == "0" {
			return true
		}
	}
	return false
}

// countsShort reports "3 of 6 phases are done" and "tasks complete: 3/6".
func countsShort(sentence string) bool {
	const longest = 80
	if len(sentence) > longest || !strings.ContainsAny(sentence, "0123456789") || !countedWork.In(sentence) || !countedDone.In(sentence) {
		return false
	}
	words := strings.Fields(strings.ReplaceAll(sentence, "/", " / "))
	for i := 1; i+1 < len(words); i++ {
		if words[i] != "/" && !countLinks.In(words[i]) {
			continue
		}
		part, isPart := numberIn(words[i-1])
		whole, isWhole := numberIn(words[i+1])
		// In "phase 3 of 6 is done" the number names the phase that this handoff is about.
		isOrdinal := i > 1 && countedWork.In(words[i-2]) && !strings.Contains(words[i-2], ":")
		isDate := i+2 < len(words) && words[i+2] == "/" || i > 1 && words[i-2] == "/"
		fallsShort := isPart && isWhole && part < whole
		if fallsShort && !isOrdinal && !isDate {
			return true
		}
	}
	return false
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
