package currency

import (
	"path/filepath"
	"slices"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// likeness is how close an earlier version is to the handoff.
type likeness int

const (
	different likeness = iota
	sameSteps
	onlyTicked // but for cosmetic edits
	sameText   // but for cosmetic edits
)

// versions compares the handoff with those in commits. It keeps the first error, after which all differ.
type versions struct {
	*comparison
	byID map[string]likeness
	err  error
}

// oldest returns the version since which the file has been this like the handoff, if the one to start from is.
func (v *versions) oldest(from repo.Version, least likeness) (found repo.Version, ok bool) {
	if v.likenessAt(from.ID, from.Path) < least {
		return found, false
	}
	for earlier, err := range v.checkout.Versions(from.ID, from.Path) {
		v.keep(err)
		if v.likenessAt(earlier.ID, earlier.Path) < least {
			break
		}
		found, ok = earlier, true
	}
	// A merge that edited the file may have taken the rest from the branch that it merged.
	if len(found.Parents) > 1 {
		if merged, ok := v.oldest(repo.Version{Commit: repo.Commit{ID: found.Parents[1]}, Path: found.Path}, least); ok {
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
	// Steps that were ticked or taken out leave the others as old as they were.
	hasNewSteps := countAbsent(after, before) > len(after)/20
	if hasNewSteps && !startAlike(earlier.Model, present.Model) {
		return different
	}
	textBefore, textAfter := prose.Words(earlier.Text), prose.Words(present.Text)
	if hasNewSteps {
		// An edit to nothing but the steps does not make the first one new, if that is much the same.
		if isCosmetic(slices.Concat(textBefore, after), slices.Concat(textAfter, before)) {
			return sameSteps
		}
		return different
	}
	if isCosmetic(textBefore, textAfter) {
		if len(earlier.Model.NextSteps) != len(present.Model.NextSteps) {
			return onlyTicked
		}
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

// startAlike reports that the first step has kept most of its words, as after a typo was mended or a detail added.
func startAlike(earlier, present *handoff.Handoff) bool {
	if len(earlier.NextSteps) == 0 || len(present.NextSteps) == 0 {
		return false
	}
	before := prose.Words(earlier.NextSteps[0].Text)
	return countAbsent(before, prose.Words(present.NextSteps[0].Text)) <= len(before)/4
}

// isCosmetic reports whether only a few different words came, and only a few went.
func isCosmetic(before, after []string) bool {
	const most = 8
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
