// Package evidence looks for signs in a repository that a piece of work is done. Whatever it finds is a guess.
package evidence

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
)

// recentCommits is how far back the search goes.
const recentCommits = 100

// Query is a piece of work to look for.
type Query struct {
	Text string
	// Found says where it was seen, once it has been.
	Found string

	keywords prose.StemSet
	subject  subject
}

// NewQuery returns the query for a subject or a checklist's item.
func NewQuery(text string) *Query {
	return &Query{Text: text, keywords: keywords(text), subject: readSubject(text)}
}

// Generic reports a text that has too few keywords to look for.
func (q *Query) Generic() bool { return len(q.keywords) == 0 }

// genericWords could be part of any task.
var genericWords = prose.Named("work.generic")

// keywords returns the stems that set a text apart, or none if it is too generic to look for.
func keywords(text string) prose.StemSet {
	const mostKeywords, distinctiveAlone = 32, 7
	found := prose.StemSet{}
	letters, words := 0, 0
	for _, stem := range prose.Stems(text) {
		if genericWords.HasStem(stem) || found[stem] || len(found) == mostKeywords {
			continue
		}
		if strings.ContainsFunc(stem, unicode.IsLetter) {
			letters, words = letters+utf8.RuneCountInString(stem), words+1
		}
		found[stem] = true
	}
	if words < 2 && letters < distinctiveAlone {
		return nil
	}
	return found
}

// InCommits looks for a recent commit that does what a query says, and that no later one undid.
// A commit of nothing but tasks is left out, since it only plans the work.
func InCommits(repository *repo.Repository, queries []*Query, tasksDir string) error {
	if repository.Head() == "" {
		return nil
	}
	commits, err := repository.Recent(repository.Head(), recentCommits)
	tasks := taskFilesOf(repository, tasksDir)
	waiting := slices.DeleteFunc(slices.Clone(queries), (*Query).Generic)
	var reverted reverts
	for _, commit := range commits {
		if reverted.include(commit) {
			continue
		}
		said, revertedInside := readSubject(commit.Subject), squashedReverts(commit)
		reverted.note(commit, said)
		waiting = slices.DeleteFunc(waiting, func(q *Query) bool {
			if !said.reverts && slices.ContainsFunc(revertedInside, q.isUndoneBy) {
				return true
			}
			if q.isDoneBy(said) && !tasks.areAllOf(repository, commit) {
				q.Found = fmt.Sprintf("commit %.7s %s", commit.ID, prose.Quote(commit.Subject))
			}
			return q.Found != "" || q.isUndoneBy(said)
		})
	}
	return err
}

func (q *Query) isMostlyIn(commit subject) bool {
	return q.keywords.ShareIn(commit.words) >= 0.75
}

// isDoneBy lets a commit leave out a keyword, but not have another in its place, as "CSV" for "PDF".
func (q *Query) isDoneBy(commit subject) bool {
	if !q.isMostlyIn(commit) {
		return false
	}
	return commit.doesTheSameAs(q.subject) && (q.subject.countBeyond(commit) == 0 || commit.countBeyond(q.subject) == 0)
}

// isUndoneBy reports a commit that reverts the work, removes what it makes, or brings back what it removes.
func (q *Query) isUndoneBy(commit subject) bool {
	if commit.reverts {
		return q.isMostlyIn(commit) || commit.isOnlyAbout(q.subject)
	}
	isOpposite := (commit.actionBeside(q.subject) == removal) != (q.subject.actionBeside(commit) == removal)
	return isOpposite && q.isMostlyIn(commit) && commit.isOnlyAbout(q.subject)
}

var (
	// That code exists says nothing on whether it was mended or removed.
	altersCode = prose.Named("work.alters_code")
	unfinished = prose.Named("work.stub")
)

// InCode looks for a line of tracked code that, with its file's name, has all of a query's keywords.
// Prose is left out, since that is where plans are kept, and so are the tasks themselves.
func InCode(repository *repo.Repository, queries []*Query, tasksDir string) error {
	isSettled := func(q *Query) bool {
		return q.Found != "" || q.Generic() || altersCode.In(q.Text) || alterations()[q.subject.opening] != "" || q.subject.reverts
	}
	waiting := byRarestKeyword(slices.DeleteFunc(slices.Clone(queries), isSettled))
	if len(waiting) == 0 {
		return nil
	}
	tasks := taskFilesOf(repository, tasksDir)
	return repository.SearchTracked(func(name, text string) bool {
		extension := strings.ToLower(path.Ext(name))
		isProse := slices.Contains([]string{".md", ".markdown", ".mdx", ".txt", ".rst"}, extension)
		if !isProse && !tasks.include(name) {
			waiting.search(name, text)
		}
		return len(waiting) > 0
	})
}

// index files each open query under one keyword, so that one pass over the code serves them all.
type index map[string][]*Query

func byRarestKeyword(queries []*Query) index {
	uses := map[string]int{}
	for _, q := range queries {
		for keyword := range q.keywords {
			uses[keyword]++
		}
	}
	waiting := index{}
	for _, q := range queries {
		rarest := slices.MinFunc(slices.Sorted(maps.Keys(q.keywords)), func(a, b string) int { return uses[a] - uses[b] })
		waiting[rarest] = append(waiting[rarest], q)
	}
	return waiting
}

func (waiting index) search(name, text string) {
	inName, number := prose.Keywords(path.Base(name), nil), 0
	for line := range strings.Lines(text) {
		number++
		inLine := prose.Keywords(line, nil)
		if len(inLine) == 0 {
			continue
		}
		shows := func(q *Query) bool {
			// The name may help, but a line must say something itself.
			if q.keywords.ShareIn(inLine, inName) < 1 || q.keywords.CountIn(inLine) == 0 || unfinished.In(line) {
				return false
			}
			q.Found = fmt.Sprintf("the code at %s:%d", name, number)
			return true
		}
		for _, words := range [...]prose.StemSet{inLine, inName} {
			for word := range words {
				if queries, ok := waiting[word]; ok {
					waiting[word] = slices.DeleteFunc(queries, shows)
					if len(waiting[word]) == 0 {
						delete(waiting, word)
					}
				}
			}
		}
	}
}
