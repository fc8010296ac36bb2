package currency

import (
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

// mostSteps bounds the cost of a generated list.
const mostSteps = 30

var (
	commitWords      = prose.Named("history.commit")
	uncommittedWords = prose.Named("history.uncommitted")
	mergeWords       = prose.Named("history.merge")
	mergedThings     = prose.Named("history.merged_thing")
	readingWords     = prose.Named("history.reading")
	sequelWords      = prose.Named("history.sequel")
	goingOnWords     = prose.Named("history.going_on")
	partialWords     = prose.Named("history.partial")
	paperworkWords   = prose.Named("history.paperwork")
)

// step is a next step, and what is known of it.
type step struct {
	// gist holds the terms of its first sentence, and whole those of all that it covers.
	gist, whole terms
	// paths holds the paths that it names, as written.
	paths []string
	// These say what it asks for. A later step to commit may be about work still to come, so it counts
	// only if it names the files, or the handoff speaks of uncommitted work.
	toRead, toCommit, toMerge, toGoOn, wantsDocuments bool

	doneIn repo.Commit
}

func (q *inquiry) readSteps() []step {
	var steps []step
	for _, value := range q.Model.NextSteps[:min(len(q.Model.NextSteps), mostSteps)] {
		steps = append(steps, q.readStep(value, len(steps) == 0))
	}
	return steps
}

func (q *inquiry) readStep(value handoff.Value, first bool) step {
	text := value.Text[:min(len(value.Text), longestText)]
	s := step{whole: termsOf(text), paths: q.pathsIn(value.Node)}
	opening := firstSentence(text)
	s.gist = termsOf(opening)
	if value.Node != nil && len(value.Node.Children) > 0 {
		s.whole = s.whole.with(termsOf(value.Node.Raw()))
	}
	clauses := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(":;,—→：，、", r) })
	s.toRead = readingWords.In(text) && !sequelWords.In(text)
	s.toCommit = slices.ContainsFunc(clauses, commitWords.In) && (first || len(s.paths) > 0 || uncommittedWords.In(q.Text))
	s.toMerge = slices.ContainsFunc(clauses, mergeWords.In) && mergedThings.In(text)
	s.toGoOn = goingOnWords.In(text)
	s.wantsDocuments = paperworkWords.In(opening) || all(s.paths, isDocument)
	return s
}

func firstSentence(text string) string {
	for _, sentence := range prose.Sentences(text) {
		return sentence
	}
	return ""
}

func (q *inquiry) pathsIn(node *tree.Node) []string {
	const mostPaths = 10
	var paths []string
	for _, citation := range q.Citations {
		inNode := node != nil && citation.Node.Range.Overlaps(node.Range)
		if inNode && citation.Kind == handoff.PathCitation && len(paths) < mostPaths && !q.isHandoff(citation.Text) {
			paths = append(paths, path.Clean(citation.Text))
		}
	}
	return paths
}

// named returns the first of some files that the step names, in full or by the end of its path, or nothing.
func (s *step) named(files []string) string {
	for _, written := range s.paths {
		for _, name := range files {
			if means(written, name) {
				return name
			}
		}
	}
	return ""
}
