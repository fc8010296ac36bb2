// Package cite finds the paths, commits and branches that a handoff speaks of, and what it asserts of them.
package cite

import (
	"path"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// longestWord, in bytes, leaves room for a clause of Chinese. Anything longer is data, and is not read again for each path near it.
const longestWord = 1000

// Result is what a document says of its repository, in document order.
type Result struct {
	Citations  []handoff.Citation
	Assertions []handoff.Assertion
}

type finder struct {
	model      *handoff.Handoff
	citations  []handoff.Citation
	assertions []handoff.Assertion
	skipped    map[*tree.Node]bool
	done       map[*tree.Node]bool
	listed     map[*tree.Node]bool
	// ahead holds the steps and the criteria, which tell how things are to be.
	ahead map[*tree.Node]bool
	// absent holds the file names that some sentence calls planned or gone, and unsettled such names of code.
	absent, unsettled map[string]bool
	// moves holds the last "cd" in each group of commands.
	moves       map[*tree.Node]string
	namedBranch bool
	// admitsUnpushed says that some sentence speaks of work that is not pushed.
	admitsUnpushed bool
}

// context is what the labels above a node say about its text.
type context struct {
	optional, done, commits, ahead, past bool
	// unreal is optional for another reason than a plan, which a ticked box would fulfil.
	unreal bool
}

// Find reads a document.
func Find(file *tree.File, model *handoff.Handoff) Result {
	f := &finder{
		model:   model,
		skipped: map[*tree.Node]bool{}, done: map[*tree.Node]bool{}, listed: map[*tree.Node]bool{}, ahead: map[*tree.Node]bool{},
		absent: map[string]bool{}, unsettled: map[string]bool{}, moves: map[*tree.Node]string{},
	}
	for _, step := range model.NextSteps {
		f.ahead[step.Node] = true
	}
	for _, criterion := range model.Criteria {
		f.ahead[criterion.Node] = criterion.Met != tree.Checked
	}
	for _, entry := range model.Completed {
		f.done[entry.Node], f.listed[entry.Node] = true, true
	}
	f.declared()
	f.children(file.Root, context{done: model.Status == handoff.Complete})
	for i, citation := range f.citations {
		if citation.Kind == handoff.PathCitation && !citation.Declared && f.absent[path.Base(citation.Text)] {
			f.citations[i].Optional, f.citations[i].Planned = true, false
		}
	}
	f.dropConditions()
	f.firmUpFolders()
	slices.SortStableFunc(f.citations, func(a, b handoff.Citation) int { return a.Node.Range.Start - b.Node.Range.Start })
	f.citations = slices.CompactFunc(f.citations, func(a, b handoff.Citation) bool {
		return a.Kind == b.Kind && a.Text == b.Text && a.Node.Range.Overlaps(b.Node.Range)
	})
	return Result{Citations: f.citations, Assertions: f.settledAssertions()}
}

// dropConditions takes back the paths and texts in the steps' conditions, which say how things are to be.
func (f *finder) dropConditions() {
	steps := slices.Clone(f.model.NextSteps)
	for _, listed := range f.model.StepList {
		if listed.Done {
			steps = append(steps, listed.Value)
		}
	}
	tested := map[string][]tree.Range{}
	const mostSteps = 400 // more are generated, and each would be compared with every citation
	for _, step := range steps[:min(len(steps), mostSteps)] {
		if condition := f.model.ConditionOf(step); condition != nil {
			for _, test := range condition.Tests {
				for _, text := range []string{path.Clean(test.Path), path.Clean(test.Text)} {
					tested[text] = append(tested[text], test.Node.Range)
				}
			}
		}
	}
	isTested := func(text string, node *tree.Node) bool {
		return text != "" && slices.ContainsFunc(tested[path.Clean(text)], node.Range.Overlaps)
	}
	f.citations = slices.DeleteFunc(f.citations, func(c handoff.Citation) bool { return isTested(c.Text, c.Node) })
	f.assertions = slices.DeleteFunc(f.assertions, func(a handoff.Assertion) bool {
		return isTested(a.Path, a.Node) || isTested(a.Text, a.Node)
	})
}

// firmUpFolders requires a folder to exist only where the handoff also cites a file in it; most others are plans.
func (f *finder) firmUpFolders() {
	holding := map[string]bool{}
	for _, citation := range f.citations {
		if citation.Kind == handoff.PathCitation && !citation.Optional && !citation.Loose {
			holding[path.Dir(citation.Text)+"/"] = true
		}
	}
	for i, citation := range f.citations {
		if citation.Kind == handoff.PathCitation && holding[citation.Text] && !f.absent[path.Base(citation.Text)] {
			f.citations[i].Optional = false
		}
	}
}

func (f *finder) add(citation handoff.Citation) {
	if !strings.Contains(citation.Text, "***") {
		f.citations = append(f.citations, citation)
	}
}

func (f *finder) declared() {
	model := f.model
	for i, reference := range slices.Concat(model.Inputs, model.Evidence) {
		f.skipped[reference.URL.Node], f.skipped[reference.Path.Node] = true, true
		if reference.Path.Stated() {
			done := i >= len(model.Inputs) || model.Status == handoff.Complete
			f.add(handoff.Citation{Value: reference.Path, Kind: handoff.PathCitation, Declared: true, Done: done})
		} else if i < len(model.Inputs) {
			f.listed[reference.Node] = true
		}
	}
	f.declaredCommit(model.Commit)
	f.declaredBranch(model.Branch)
	if route := model.Route; route != nil {
		f.declaredCommit(route.PriorSHA)
		f.declaredCommit(route.Evidence.Get(handoff.CommitVerified))
		f.done[route.Evidence.Get(handoff.FilesChanged).Node] = true
		// These are bounds and orders, not references.
		for _, label := range [...]string{handoff.FilesInScope, handoff.FilesOutOfBounds, handoff.VerificationCommand} {
			f.skipped[route.WorkPacket.Get(label).Node] = true
		}
	}
	if model.Record != nil {
		f.skipped[model.Record.SupersededBy.Node] = true
	}
}

func (f *finder) children(parent *tree.Node, outer context) {
	lead := outer
	for _, node := range parent.Children {
		if f.skipped[node] || node.Kind == tree.Comment {
			continue
		}
		inner := lead
		if node.Kind == tree.Paragraph || node.Kind == tree.Section {
			inner, lead = outer, outer
		}
		inner.done = inner.done || f.done[node]
		inner.ahead = inner.ahead || f.ahead[node] || node.Box == tree.Unchecked
		if node.Key != "" && (node != f.model.Title.Node || node.Level > 1) {
			inner = inner.under(node.Key)
		}
		if node.Kind == tree.Row {
			inner.optional = inner.optional || isOptional(withoutCode(split(node.Raw(), 0)), inner.done)
		}
		switch node.Kind {
		case tree.Code:
			f.listing(node, inner)
			f.script(node, inner)
		case tree.Section:
			f.statement(node.Span(node.KeyRange), node, inner)
		case tree.Paragraph, tree.Item:
			end := node.TextRange.End
			f.statement(node.Span(tree.Range{Start: end - len(node.Statement()), End: end}), node, inner)
		case tree.String, tree.Number, tree.Cell:
			f.statement(node, node, inner)
		}
		if strings.HasSuffix(node.Text, ":") { // it introduces what follows
			inner = inner.under(node.Statement())
			if node.Kind == tree.Paragraph {
				lead = inner
			}
		}
		f.children(node, inner)
	}
}

func (c context) under(label string) context {
	label = label[:min(len(label), 300)]
	words := withoutCode(split(label, 0))
	c.optional = c.optional || isOptional(words, c.done)
	c.unreal = c.unreal || isOptional(words, true)
	c.commits = len(label) < 60 && commitWords.In(label) && !otherHashes.In(label)
	c.past = c.past || earlier.In(label)
	return c
}

// statement reads text, which is the content of node, one sentence at a time.
func (f *finder) statement(text, node *tree.Node, outer context) {
	for start, written := range prose.Sentences(text.Text) {
		sentence := sentence{node: text, group: node.Parent, words: split(text.Text[:start+len(written)], start), context: outer}
		sentence.listed = f.listed[node] || node.Kind == tree.Cell && f.listed[node.Parent]
		sentence.holder, sentence.first = node, start == 0
		markBreaks(sentence.words, text.Text)
		f.paths(sentence)
		f.assertionsIn(sentence)
		f.commits(sentence)
		f.branch(sentence)
	}
}

type sentence struct {
	node  *tree.Node
	group *tree.Node // the list or section that holds it
	words []word
	context
	listed bool // an entry of a list of files
	// holder is the paragraph, item, heading or cell, and first says that the sentence opens it.
	holder *tree.Node
	first  bool
}

// withoutCode joins words, less the paths and code, whose words say nothing about the sentence.
func withoutCode(words []word) string {
	var text strings.Builder
	for _, w := range words {
		if w.isProse {
			text.WriteString(w.text)
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// word returns the i-th word, or nothing outside the sentence.
func (s sentence) word(i int) string {
	if i < 0 || i >= len(s.words) {
		return ""
	}
	return s.words[i].text
}

// before returns the words that precede the i-th.
func (s sentence) before(i, count int) string {
	return withoutCode(s.words[max(0, i-count):i])
}

func (s sentence) value(w word, text string) handoff.Value {
	return handoff.Value{Text: text, Node: s.node.Part(w.start, w.start+len(w.text))}
}
