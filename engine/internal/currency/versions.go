package currency

import (
	"path/filepath"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// likeness is how close an earlier version is to the handoff.
type likeness int

const (
	different likeness = iota
	sameSteps
	sameText // but for cosmetic edits
)

// versions compares the handoff with those in commits. It keeps the first error, after which all differ.
type versions struct {
	*inquiry
	byID map[string]likeness
	err  error
}

// version is the handoff's file in one commit.
type version struct {
	commit, name string
	parents      []string
}

// oldest returns the version since which the file has been this like the handoff, if the one to start from is.
func (v *versions) oldest(from version, least likeness) (found version, ok bool) {
	if v.likenessAt(from.commit, from.name) < least {
		return version{}, false
	}
	for earlier, err := range v.checkout.Versions(from.commit, from.name) {
		v.keep(err)
		if v.likenessAt(earlier.ID, earlier.Path) < least {
			break
		}
		found, ok = version{earlier.ID, earlier.Path, earlier.Parents}, true
	}
	// A merge that edited the file may have taken the rest from the branch that it merged.
	if len(found.parents) > 1 {
		if merged, ok := v.oldest(version{commit: found.parents[1], name: found.name}, least); ok {
			return merged, true
		}
	}
	return found, ok
}

func (v *versions) keep(err error) {
	if v.err == nil {
		v.err = err
	}
}

func (v *versions) likenessAt(commit, name string) likeness {
	if v.err != nil {
		return different
	}
	id, err := v.checkout.ContentID(commit, name)
	v.keep(err)
	if known, ok := v.byID[id]; ok || id == "" {
		return known
	}
	// Each object that a partial clone lacks would cost a git process.
	if v.checkout.Partial() && commit != v.checkout.Head() {
		v.origin.doubt = errPartial
		return different
	}
	data, err := v.checkout.Content(commit, name, tree.MaxBytes+1)
	v.keep(err)
	v.byID[id] = compare(v.Read(filepath.Join(v.checkout.Dir(), v.name), data), v.Document)
	return v.byID[id]
}

func compare(earlier, present Document) likeness {
	if earlier.Model == nil {
		return different
	}
	before, after := stepWords(earlier.Model), stepWords(present.Model)
	if !isCosmetic(before, after, len(after)/20) {
		return different
	}
	const mostCosmeticWords = 8
	if isCosmetic(prose.Words(earlier.Text), prose.Words(present.Text), mostCosmeticWords) {
		return sameText
	}
	// Without steps, the text is all there is to date.
	if len(after) == 0 {
		return different
	}
	return sameSteps
}

func stepWords(model *handoff.Handoff) []string {
	var words []string
	for _, step := range model.NextSteps {
		words = append(words, prose.Words(step.Text)...)
	}
	return words
}

// isCosmetic reports whether at most so many different words came, and at most as many went.
func isCosmetic(before, after []string, most int) bool {
	return countAbsent(after, before) <= most && countAbsent(before, after) <= most
}

func countAbsent(words, from []string) int {
	absent := map[string]bool{}
	for _, word := range words {
		absent[word] = true
	}
	for _, word := range from {
		delete(absent, word)
	}
	return len(absent)
}
