package currency

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/find"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

// These bound the cost in a long history. Steps are mostly done soon, so it is the oldest commits that are read.
const (
	mostSubjects   = 300 // commits since whose subjects are compared with the handoff
	mostDiffed     = 40  // those of them whose files are compared too
	fewDiffed      = 8   // the same, where there are more than mostSubjects, as the answer is then all but known
	fewSubjects    = 40  // subjects compared where there are more than mostSubjects, and that much work alone has overtaken it
	mostBodies     = 8   // commits since whose whole message is compared
	mostBackground = 100 // earlier commits, which show what words are common
	mostListed     = 5   // newest commits, which the reader is shown
	mostJustBefore = 12  // earlier commits that may have done a step
)

// past is the history around a handoff.
type past struct {
	// since counts the commits after its steps were written, and newest holds the last few of them, newest first.
	since  int
	newest []repo.Commit
	// events holds the commits that may have done its work, oldest first.
	events []event
	// common counts the earlier subjects that hold each term.
	common map[string]int
	// earlier holds the subjects of the commits up to the one that wrote the steps, newest first.
	earlier []*subject
}

// event is a commit that may have done some of a handoff's work.
type event struct {
	repo.Commit
	// known says that the handoff was written or revised with this commit in sight, and early that its steps were.
	known, early bool
	// diffed says that its files are known. It is idle if they are all handoffs.
	diffed, idle, onlyDocuments bool
	files                       changedFiles
	subject                     *subject
	// added holds the terms of the paths that it adds.
	added terms
	// items holds the terms of each thing that its body says was done.
	items []terms
	// place counts the commits since the steps, up to this one.
	place int
}

// isPaperwork reports a commit that changes only documents, or whose subject says so.
func (e *event) isPaperwork() bool {
	return e.onlyDocuments || strings.HasPrefix(e.Subject, "docs:") || strings.HasPrefix(e.Subject, "docs(")
}

// readPast needs the steps, as it weighs the amount of work to tell how far to read.
func (q *inquiry) readPast() error {
	after := q.sequels.Get(commitIn{q.checkout, q.origin.written}, q.readSequel)
	if after.err != nil {
		return after.err
	}
	q.past.since, q.past.newest = after.count, after.newest
	earlier, err := q.log(mostBackground, q.origin.written)
	if err != nil {
		return err
	}
	known := map[string]bool{}
	for commit, err := range q.checkout.Log(q.origin.revised, q.origin.written) {
		if err != nil {
			return err
		}
		known[commit.ID] = true
	}

	justBefore := q.countJustBefore(earlier)
	q.past.common = map[string]int{}
	for i := range earlier {
		subject := q.subjectOf(&earlier[i])
		q.past.earlier = append(q.past.earlier, subject)
		if i < justBefore {
			continue
		}
		for term := range subject.terms {
			q.past.common[term]++
		}
	}
	q.past.events = make([]event, 0, justBefore+len(after.oldest))
	for _, commit := range slices.Backward(earlier[:justBefore]) {
		q.past.events = append(q.past.events, event{Commit: commit, known: true, early: true})
	}
	for i, commit := range q.withoutReverted(after.oldest) {
		q.past.events = append(q.past.events, event{Commit: commit, known: known[commit.ID], place: i + 1})
	}
	if q.past.since <= mostSubjects {
		q.readMessages(justBefore + mostBodies)
		return q.readFiles(justBefore + mostDiffed)
	}
	if err := q.readFiles(justBefore + fewDiffed); err != nil {
		return err
	}
	if total(q.activitySigns()) >= threshold {
		q.past.events = q.past.events[:min(len(q.past.events), justBefore+fewSubjects)]
	}
	q.readMessages(justBefore)
	return nil
}

// sequel is the history after one commit, which the handoffs that were written in it share.
type sequel struct {
	count int
	// newest holds the last few commits, newest first, and oldest the first ones, oldest first. None between is kept.
	newest, oldest []repo.Commit
	err            error
}

func (q *inquiry) readSequel() (after sequel) {
	var ring []repo.Commit
	for commit, err := range q.checkout.Log(q.checkout.Head(), q.origin.written) {
		if err != nil {
			return sequel{err: err}
		}
		if after.count < mostListed {
			after.newest = append(after.newest, commit)
		}
		if after.count < mostSubjects {
			ring = append(ring, commit)
		} else {
			ring[after.count%mostSubjects] = commit
		}
		after.count++
	}
	turn := after.count % mostSubjects
	slices.Reverse(ring[:turn])
	slices.Reverse(ring[turn:])
	after.oldest = ring
	return after
}

// log returns at most limit commits without their files, newest first.
func (q *inquiry) log(limit int, tip string) ([]repo.Commit, error) {
	commits := make([]repo.Commit, 0, limit)
	for commit, err := range q.checkout.Log(tip) {
		if err != nil {
			return nil, err
		}
		commits = append(commits, commit)
		if len(commits) == limit {
			break
		}
	}
	return commits, nil
}

// countJustBefore says how many of the commits up to the handoff's own may be younger than its text:
// its own, and those after the time that it states, as when it was committed days after it was written.
func (q *inquiry) countJustBefore(earlier []repo.Commit) int {
	// The oldest commit of a shallow clone seems to have written every file.
	if !q.origin.committed || errors.Is(q.origin.doubt, errShallow) {
		return 0
	}
	count, stated := 1, q.Model.Updated
	for stated.Valid && count < min(len(earlier), mostJustBefore) && earlier[count].Time.After(stated.Latest) {
		count++
	}
	return count
}

var reverting = prose.Named("commit.revert")

// withoutReverted leaves out each revert, and the commit that it took back if its subject quotes that.
// A revert names work that is undone, so it is no sign of a step, unless a step asks for one.
func (q *inquiry) withoutReverted(commits []repo.Commit) []repo.Commit {
	isAskedFor := slices.ContainsFunc(q.Model.NextSteps, func(step handoff.Value) bool { return reverting.In(step.Text) })
	kept := make([]repo.Commit, 0, len(commits))
	for _, commit := range commits {
		undone := indexOfUndone(kept, commit)
		_, takesBack := reverting.Opens(commit.Subject)
		if undone >= 0 {
			kept = slices.Delete(kept, undone, undone+1)
		} else if isAskedFor || !takesBack {
			kept = append(kept, commit)
		}
	}
	return kept
}

// indexOfUndone finds the commit whose subject a revert quotes. For any other commit it returns -1.
func indexOfUndone(earlier []repo.Commit, commit repo.Commit) int {
	quoted, isRevert := strings.CutPrefix(commit.Subject, `Revert "`)
	if !isRevert {
		return -1
	}
	subject := quoted[:max(0, strings.LastIndexByte(quoted, '"'))]
	return slices.IndexFunc(earlier, func(other repo.Commit) bool { return other.Subject == subject })
}

// readFiles gives so many events their files.
func (q *inquiry) readFiles(count int) error {
	events := q.past.events
	var wanted []repo.Commit
	for i := range min(count, len(events)) {
		wanted = append(wanted, events[i].Commit)
	}
	isOther := func(name string) bool { return name != q.name }
	whole, err := q.checkout.WithFiles(wanted...)
	for i, commit := range whole {
		e := &events[i]
		e.Commit, e.diffed, e.files = commit, true, q.filesOf(commit)
		e.idle = len(commit.Files) > 0 && !slices.ContainsFunc(e.files.work, isOther)
		e.onlyDocuments = len(commit.Files) > 0 && !slices.ContainsFunc(e.files.code, isOther)
		e.added = addedTerms(e.files.added, q.isHandoff)
	}
	return err
}

func (q *inquiry) isHandoff(name string) bool { return name == q.name || find.NamedLikeHandoff(name) }

// all reports whether there are names, and each passes a test.
func all(names []string, passes func(string) bool) bool {
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !passes(name) })
}

func isDocument(name string) bool {
	return slices.Contains([]string{".md", ".mdx", ".markdown", ".rst", ".adoc"}, strings.ToLower(path.Ext(name)))
}
