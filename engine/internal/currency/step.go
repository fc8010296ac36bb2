package currency

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tree"
)

var (
	commitWords      = prose.Named("history.commit")
	uncommittedWords = prose.Named("history.uncommitted")
	mergeWords       = prose.Named("history.merge")
	mergedThings     = prose.Named("history.merged_thing")
	goingOnWords     = prose.Named("history.going_on")
	paperworkWords   = prose.Named("history.paperwork")
)

// step is a piece of the handoff's work, and what is known of it.
type step struct {
	handoff.Value
	handoff.Progress
	// name is what a reason calls it, as in "step 2".
	name      string
	condition *handoff.Condition
	// tickets label it, and are set once commits have closed them.
	tickets []string
	doneIn  *repo.Commit
	matches map[*event]*match
	// wording is read only once there is a commit to compare it with.
	wording func() wording
}

// wording is what a step's text says.
type wording struct {
	// gist holds the terms of its first sentence, and whole those of all that it covers.
	gist, whole terms
	// paths holds the paths that it names, as written, and toCome those of them that it asks for.
	paths, toCome []string
	// These say what it asks for. A later step to commit may be about work still to come, so it counts
	// only if it names the files, or the handoff speaks of uncommitted work.
	toCommit, toMerge, toGoOn, wantsDocuments bool
}

func (c *comparison) readSteps() {
	numbers := c.Model.StepNumbers()
	for i, value := range c.Model.NextSteps {
		name := fmt.Sprint("step ", numbers[i])
		if c.Model.Unsure {
			name = "some of its open work"
		}
		c.steps = append(c.steps, c.newStep(value, name, i == 0))
	}
	for _, listed := range c.Model.StepList {
		if listed.Done && len(c.finished) < mostSteps {
			finished := c.newStep(listed.Value, "", false)
			finished.State = handoff.Done
			c.finished = append(c.finished, finished)
		}
	}
}

// wholeWork stands in for the steps of a handoff that has none.
func (c *comparison) wholeWork() *step {
	return c.newStep(handoff.Value{Text: c.Model.Title.Text + " " + c.Model.Objective.Text}, "its work", false)
}

func (c *comparison) newStep(value handoff.Value, name string, isFirst bool) *step {
	return &step{
		Value: value, name: name, Progress: handoff.Progress{State: handoff.Open}, matches: map[*event]*match{},
		wording: sync.OnceValue(func() wording { return c.wordingOf(value, isFirst) }),
	}
}

func (c *comparison) wordingOf(value handoff.Value, isFirst bool) wording {
	text := value.Text[:min(len(value.Text), longestText)]
	opening := prose.FirstSentence(text)
	w := wording{gist: termsOf(opening), whole: termsOf(text)}
	if value.Node != nil {
		maps.Copy(w.whole, termsOf(value.Node.Raw()))
		w.paths, w.toCome = c.pathsIn(value.Node)
	}
	clauses := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(":;,—→：，、", r) })
	w.toCommit = slices.ContainsFunc(clauses, commitWords.In) && (isFirst || len(w.paths) > 0 || uncommittedWords.In(c.Text))
	w.toMerge = slices.ContainsFunc(clauses, mergeWords.In) && mergedThings.In(text)
	w.toGoOn = goingOnWords.In(text)
	w.wantsDocuments = paperworkWords.In(opening)
	return w
}

func (c *comparison) pathsIn(node *tree.Node) (paths, toCome []string) {
	const mostPaths = 10
	for _, citation := range c.Citations {
		isPath := citation.Kind == handoff.PathCitation && !c.isHandoff(citation.Text)
		if !isPath || !citation.Node.Range.Overlaps(node.Range) || len(paths) == mostPaths {
			continue
		}
		paths = append(paths, path.Clean(citation.Text))
		if citation.Optional {
			toCome = append(toCome, path.Clean(citation.Text))
		}
	}
	return paths, toCome
}

// firstNamed returns the first of some files that a path, as written, names in full or by its end. It is empty if there is none.
func firstNamed(paths, files []string) string {
	for _, written := range paths {
		for _, name := range files {
			if name == written || strings.HasSuffix(name, "/"+written) {
				return name
			}
		}
	}
	return ""
}
