package cite

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
)

// sha1Length is the length of a SHA-1 id. Longer digits that are only called a SHA are nearly always a checksum.
const sha1Length = 40

var (
	bareSHA     = prose.NewPhrases(`sha`)
	namedCommit = prose.Named("commit.noun")
	commitWords = prose.Named("commit.lead")
	branchWords = prose.Named("branch.noun")
	onWords     = prose.Named("branch.on")
	noBranch    = prose.Named("branch.none")
	otherHashes = prose.Named("commit.other_hash")
)

// within returns a part of a value, at its exact place where the node shows it.
func within(value handoff.Value, part string) handoff.Value {
	at := strings.Index(value.Node.Text, part)
	if at >= 0 && part != value.Node.Text {
		return handoff.Value{Text: part, Node: value.Node.Part(at, at+len(part))}
	}
	return handoff.Value{Text: part, Node: value.Node}
}

func (f *finder) declaredCommit(field handoff.Value) {
	words := split(field.Text, 0)
	i := slices.IndexFunc(words, func(w word) bool { return handoff.IsCommitID(w.text) })
	if i >= 0 {
		f.add(handoff.Citation{Value: within(field, words[i].text), Kind: handoff.CommitCitation, Declared: true})
	}
}

func (f *finder) commits(s sentence) {
	const reach = 3 // words from "commit" to its id
	called := -reach - 1
	for i, w := range s.words {
		if !handoff.IsCommitID(w.text) {
			continue
		}
		before := s.before(i, reach)
		if len(w.text) > sha1Length && bareSHA.In(before) && !namedCommit.In(before) {
			continue
		}
		direct := i > 0 && commitWords.In(s.words[i-1].text) || s.commits && len(s.words) == 1
		const shortLength, md5Length = 7, 32
		mixed := strings.ContainsAny(w.text, "0123456789") && strings.ContainsAny(w.text, "abcdef") && len(w.text) != md5Length
		// Digits alone, as in "commit 20260310", may be a date or a count.
		mayBeNumber := strings.Trim(w.text, "0123456789") == "" && len(w.text) != shortLength && !w.code && !s.commits
		followsCommit := i-called <= 2
		calledCommit := direct && !mayBeNumber
		amongCommits := mixed && (s.commits || followsCommit || commitWords.In(before))
		if !calledCommit && !amongCommits {
			continue
		}
		called = i
		if !otherHashes.In(before) {
			f.add(handoff.Citation{Value: s.value(w, w.text), Kind: handoff.CommitCitation})
		}
	}
}

func (f *finder) declaredBranch(field handoff.Value) {
	words := split(field.Text, 0)
	if len(words) == 0 {
		return
	}
	// A name is the first word if it is all there is, in code, or set off from a remark.
	first := words[0]
	rest := strings.TrimLeft(field.Text[first.start+len(first.text):], " *`")
	inCode := first.code && !first.command
	isSetOff := strings.IndexAny(rest, "(（—–-@,;→") == 0
	if inCode || isSetOff || len(words) == 1 || strings.Contains(first.text, "/") {
		f.addBranch(within(field, first.text), true)
	}
}

// branch reads "on branch x" where no field names one.
func (f *finder) branch(s sentence) {
	for i := 2; i < len(s.words) && !f.model.Branch.Stated() && !f.namedBranch; i++ {
		w := s.words[i]
		followsLead := isOneOf(s.words[i-1].text, branchWords) && isOneOf(strings.ToLower(s.words[i-2].text), onWords)
		if followsLead && (w.code || strings.ContainsAny(w.text, "/-")) {
			f.addBranch(s.value(w, w.text), false)
		}
	}
}

func (f *finder) addBranch(name handoff.Value, declared bool) {
	lower := strings.ToLower(name.Text)
	if !strings.ContainsAny(name.Text, "~^:?*[\\<>{}$") && lower != "head" && !isOneOf(lower, noBranch) {
		f.add(handoff.Citation{Value: name, Kind: handoff.BranchCitation, Declared: declared})
		f.namedBranch = true
	}
}
