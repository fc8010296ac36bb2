package currency

import (
	"cmp"
	"fmt"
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
	readingWords     = prose.Named("history.reading")
)

// step is a next step, and what is known of it.
type step struct {
	text string
	// gist holds the terms of its first sentence, and whole those of all that it covers.
	gist, whole terms
	// paths holds the paths that it names, as written.
	paths          []string
	wantsDocuments bool
	doneIn         repo.Commit
}

// deed is a sign that a commit did a step. Its weight says how sure that is.
type deed struct {
	sign
	commit repo.Commit
}

func (q *inquiry) readSteps() []step {
	var steps []step
	for _, value := range q.Model.NextSteps[:min(len(q.Model.NextSteps), mostSteps)] {
		s := step{text: value.Text, whole: termsOf(value.Text), paths: q.pathsIn(value.Node)}
		for _, sentence := range prose.Sentences(value.Text) {
			s.gist = termsOf(sentence)
			break
		}
		if value.Node != nil && len(value.Node.Children) > 0 {
			s.whole = s.whole.with(termsOf(value.Node.Raw()))
		}
		s.wantsDocuments = paperwork.In(value.Text) || slices.ContainsFunc(s.paths, isDocument)
		steps = append(steps, s)
	}
	return steps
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

// stepSigns returns a sign for each step that looks done, and notes the commit where that is sure enough.
func (q *inquiry) stepSigns() ([]sign, error) {
	var signs []sign
	share := 1.0
	for i := range q.steps {
		s := &q.steps[i]
		if _, isReading := readingWords.Opens(s.text); isReading {
			continue
		}
		best, err := q.bestDeed(s)
		if err != nil {
			return nil, err
		}
		verb := "may have been done"
		if best.weight >= threshold {
			s.doneIn, verb = best.commit, "looks done"
		}
		if best.weight*share >= faintest {
			reason := fmt.Sprintf("step %d %s in %s%s", i+1, verb, q.describe(best.commit), best.reason)
			signs = append(signs, sign{weight: best.weight * share, reason: reason})
		}
		share = laterStep
	}
	// Steps share words, so one commit can echo many. The strongest speaks for them, and two more add a little.
	slices.SortStableFunc(signs, func(a, b sign) int { return cmp.Compare(b.weight, a.weight) })
	signs = signs[:min(len(signs), 3)]
	for i := 1; i < len(signs); i++ {
		signs[i].weight *= furtherStep
	}
	return signs, nil
}

// bestDeed returns the commit that most looks like doing a step, and of equals the oldest.
func (q *inquiry) bestDeed(s *step) (deed, error) {
	var best deed
	for i := range q.past.events {
		e := &q.past.events[i]
		found, err := q.deedIn(e, s)
		if err != nil {
			return deed{}, err
		}
		if found.weight > best.weight {
			best = deed{found, e.Commit}
		}
	}
	return best, nil
}

// deedIn adds up the signs that one commit did one step.
func (q *inquiry) deedIn(e *event, s *step) (sign, error) {
	found := sign{weight: min(q.past.echo(s.gist, s.whole, e), stepEcho)}
	if name := s.named(e.Added); name != "" && !e.early && q.checkout.Exists(name) {
		found.weight += fileCame
		found.reason = ", which adds " + prose.Quote(q.Inert(name))
	} else if name := s.named(e.Files); name != "" && !e.early {
		found.weight += filesChanged
		found.reason = ", which changes " + prose.Quote(q.Inert(name))
	}
	if found.weight > 0 {
		found.weight = min(found.weight, stepEcho) * q.trust(e, s.wantsDocuments)
	}
	if q.commits(e, s) {
		found.weight = max(found.weight, committed)
	}
	if !e.known && e.isMerge() && mergeWords.In(s.text) {
		found.weight = max(found.weight, merged)
	}
	return found, nil
}

// named returns the first of some files that the step names, in full or by the end of its path, or nothing.
func (s *step) named(files []string) string {
	for _, written := range s.paths {
		for _, name := range files {
			if name == written || strings.HasSuffix(name, "/"+written) {
				return name
			}
		}
	}
	return ""
}

// commits reports whether a step says to commit work, and a commit took that work in.
func (q *inquiry) commits(e *event, s *step) bool {
	if len(e.Files) == 0 || !commitWords.In(s.text) || q.isIdle(e) {
		return false
	}
	if len(s.paths) > 0 {
		return s.named(e.Files) != ""
	}
	return uncommittedWords.In(q.Text)
}
