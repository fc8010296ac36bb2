package cite

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	pushed      = prose.Named("push.done")
	notPushed   = prose.Named("push.undone")
	otherVerbs  = prose.Named("push.other_verb")
	wholeBranch = prose.Named("push.whole")
	pushDoubt   = prose.Named("push.doubt", "push.undone")
	// aroundPush holds all that a plain statement about the branch may say.
	aroundPush = prose.Named("push.done", "push.filler", "assertion.clean")
)

// pushes reads "commit 1a2b3c4 is pushed" and "everything is pushed". The text is the sentence's prose.
func (f *finder) pushes(s sentence, text string) {
	if !pushed.In(text) || pushDoubt.In(text) {
		return
	}
	// A question is no statement.
	ending := strings.TrimLeft(s.node.Text[s.words[len(s.words)-1].end():], " *`")
	if strings.HasPrefix(ending, "?") {
		return
	}
	if !slices.ContainsFunc(s.words, func(w word) bool { return handoff.IsCommitID(w.text) }) {
		// A label that says "pushed" speaks of what is under or beside it, and "Pushed." after a task speaks of that task.
		isLabel := s.holder.Kind == tree.Section || s.holder.Kind == tree.Cell || strings.HasPrefix(ending, ":")
		standsAlone := s.first && len(s.words) > 1 && strings.Trim(ending, ".!") == ""
		if !isLabel && (standsAlone || wholeBranch.In(text)) {
			f.pushedBranch(s)
		}
		return
	}
	for i, w := range s.words {
		if handoff.IsCommitID(w.text) && s.callsPushed(i) {
			f.assert(handoff.Assertion{Kind: handoff.PushedCommitAssertion, Value: s.value(w, w.text)})
		}
	}
}

// callsPushed reports whether the id at i is said to be pushed, with only other ids and small words in between.
func (s sentence) callsPushed(i int) bool {
	near := s.window(i)
	plain := func(at int) bool { return handoff.IsCommitID(s.word(at)) || aroundPush.In(s.word(at)) }
	for at := i + 1; at < near.to && plain(at) && s.words[at].opens != strongPause; at++ {
		// In "Committed A and pushed B", the verb is B's.
		if pushed.In(s.word(at)) {
			return !handoff.IsCommitID(s.word(at + 1))
		}
	}
	// In "Pushed A and committed B", another verb stands between.
	for at := i - 1; at >= near.from && plain(at) && s.words[at+1].opens != strongPause && !otherVerbs.In(s.word(at)); at-- {
		if pushed.In(s.word(at)) {
			return true
		}
	}
	return false
}

// pushedBranch takes a sentence that says no more. "The fix is pushed" and "pushed the image" leave the branch open.
func (f *finder) pushedBranch(s sentence) {
	var rest strings.Builder
	branch := ""
	for i, w := range s.words {
		followsNoun := isOneOf(strings.ToLower(s.word(i-1)), branchWords) && !aroundPush.In(w.text)
		isName := w.code && !aroundPush.In(w.text) || strings.Contains(w.text, "/") || followsNoun || w.text == "main" || w.text == "master"
		if !isName {
			rest.WriteString(w.text + " ")
		} else if branch == "" {
			branch = w.text
		}
	}
	if holdsOnly(rest.String(), aroundPush) {
		f.assert(handoff.Assertion{Kind: handoff.PushedBranchAssertion, Value: s.whole(), Branch: branch})
	}
}
