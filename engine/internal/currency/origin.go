package currency

import (
	"errors"
	"path/filepath"
	"sort"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// origin is a handoff's place in the history. Both commits are full ids.
type origin struct {
	// written is the commit that gave the handoff its steps or, for one that git does not have, the last commit before it.
	written string
	// revised is the same for its last edit that was more than cosmetic.
	revised string
	// committed says that the handoff is part of those commits.
	committed bool
	// doubt says why the handoff may be older than it seems.
	doubt error
}

var (
	errShallow = errors.New("this is a shallow clone with too little history; run git fetch --unshallow")
	errNoStart = errors.New("git does not have the handoff, and it states neither a commit of this branch nor a time to start from")
)

func (q *inquiry) findOrigin() error {
	head := q.checkout.Head()
	inHead, err := q.checkout.ContentID(head, q.name)
	if err != nil {
		return err
	}
	if inHead == "" {
		return q.startAsStated()
	}
	earlier := versions{inquiry: q, byID: map[string]likeness{}}
	if q.Claims.State == repo.Committed {
		earlier.byID[inHead] = sameText
	}
	written, err := earlier.oldest(head, q.name, sameSteps)
	if err != nil {
		return err
	}
	revised, err := earlier.oldest(head, q.name, sameText)
	if err != nil {
		return err
	}
	q.origin = origin{written: head, revised: head}
	if written.ID != "" {
		q.origin.written, q.origin.committed = written.ID, true
	}
	if revised.ID != "" {
		q.origin.revised = revised.ID
	}
	if q.origin.committed && len(written.Parents) == 0 && q.checkout.Shallow() {
		q.origin.doubt = errShallow
	}
	return nil
}

// startAsStated places a handoff that git does not have. File times are never used, as a copy or a checkout changes them.
func (q *inquiry) startAsStated() error {
	start, err := q.statedStart()
	if err != nil {
		return err
	}
	if start == "" && q.checkout.Shallow() {
		return errShallow
	}
	if start == "" {
		return errNoStart
	}
	q.origin = origin{written: start, revised: start}
	return nil
}

// statedStart returns the commit that the handoff states or else the last before its time, or nothing.
func (q *inquiry) statedStart() (string, error) {
	head := q.checkout.Head()
	for _, claim := range q.Claims.Claims {
		if claim.Kind != handoff.CommitCitation || !claim.Declared || claim.Target == "" {
			continue
		}
		if behind, err := q.checkout.Contains(claim.Target, head); behind || err != nil {
			return claim.Target, err
		}
	}
	if !q.Model.Updated.Valid {
		return "", nil
	}
	line := firstParents{wanted: head}
	for commit, err := range q.checkout.Log(head) {
		if err != nil {
			return "", err
		}
		if line.takes(commit) && !commit.Time.After(q.Model.Updated.Latest) {
			return commit.ID, nil
		}
	}
	return "", nil
}

// firstParents picks, from a log, the line of commits that a branch itself went through.
type firstParents struct{ wanted string }

func (f *firstParents) takes(commit repo.Commit) bool {
	if commit.ID != f.wanted {
		return false
	}
	f.wanted = ""
	if len(commit.Parents) > 0 {
		f.wanted = commit.Parents[0]
	}
	return true
}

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

// oldest returns the commit since which the file has been this like the handoff. Its ID is empty if the tip's is not.
// It follows the file into merged branches, and through renames.
func (v *versions) oldest(tip, name string, least likeness) (repo.Commit, error) {
	const mostTurns = 20
	var found repo.Commit
	for range mostTurns {
		older := v.oldestOnLine(tip, name, least)
		if older.ID == "" || len(older.Parents) == 0 {
			return firstKnown(older, found), v.err
		}
		found = older
		if len(found.Parents) > 1 {
			tip = found.Parents[1]
			continue
		}
		tip, name = found.Parents[0], v.formerName(found, name)
		if name == "" {
			break
		}
	}
	return found, v.err
}

func firstKnown(first, second repo.Commit) repo.Commit {
	if first.ID != "" {
		return first
	}
	return second
}

// oldestOnLine doubles its stride down the first parents, and then bisects, so that it reads few trees and compares none.
func (v *versions) oldestOnLine(tip, name string, least likeness) repo.Commit {
	var line []repo.Commit
	differs := func(i int) bool { return v.likenessAt(line[i].ID, name) < least }
	alike := 0 // how many of the line are known to be
	parents := firstParents{wanted: tip}
	for commit, err := range v.checkout.Log(tip) {
		v.keep(err)
		if err != nil || !parents.takes(commit) {
			continue
		}
		line = append(line, commit)
		if len(line) < 2*alike {
			continue
		}
		if differs(len(line) - 1) {
			break
		}
		alike = len(line)
	}
	alike += sort.Search(len(line)-alike, func(i int) bool { return differs(alike + i) })
	if alike == 0 {
		return repo.Commit{}
	}
	return line[alike-1]
}

// formerName returns the name that a commit renamed the file from, or nothing.
func (v *versions) formerName(commit repo.Commit, name string) string {
	whole, err := v.checkout.WithFiles(commit)
	if err != nil {
		v.keep(err)
		return ""
	}
	for from, to := range whole[0].Renamed {
		if to == name {
			return from
		}
	}
	return ""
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
