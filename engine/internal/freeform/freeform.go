// Package freeform maps handoffs that follow no contract onto the model.
//
// It first takes the file's outline: every label, and what stands around it. Lists such as the blockers are
// then collected from their labels. Where only one answer can be right, as for the first step, the objective
// and the state, it takes what the writer has settled. Otherwise a fitted model weighs the candidates; see choice.go.
package freeform

import (
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Map reads a file by its labels and, where they leave a gap, by its title and its sentences.
func Map(file *tree.File, vocabulary *Vocabulary) *handoff.Handoff {
	return newMapper(file, vocabulary).readProse()
}

func (m *mapper) readProse() *handoff.Handoff {
	m.readLabelled()
	m.settleState()
	return m.Handoff
}

// MapLabelled reads only what labels introduce, for dialects that have a body in Markdown.
func MapLabelled(file *tree.File, vocabulary *Vocabulary) *handoff.Handoff {
	m := newMapper(file, vocabulary)
	m.infers = false
	m.readLabelled()
	return m.Handoff
}

type mapper struct {
	*handoff.Handoff
	file       *tree.File
	vocabulary *Vocabulary
	languages  *prose.Languages
	// infers allows candidates that no label introduces.
	infers bool

	outline
	// placed holds the nodes at which a team's dialect keeps its fields.
	placed map[*tree.Node]bool
	// study is set while the models are being fitted.
	study *Study

	blockOf    map[*tree.Node]*block
	candidates []*candidate
	// lists holds the places that introduce open work, and starts the first open entry of those that were asked for it.
	lists []*place
	// openLists counts those of them that hold open work, and lie in no other.
	openLists int
	starts    map[*tree.Node]*candidate
	// start is the first step, or nil. sureness is how likely it is to be right, and noStep how likely it is that there is none.
	start            *candidate
	sureness, noStep float64
	// stated is what the status says.
	stated state
	// nothingLeft is where a list of open work says that there is none.
	nothingLeft handoff.Value
	// nothingNext is where the next steps say so. That is weaker: the writer may only not know what comes next.
	nothingNext handoff.Value
}

func newMapper(file *tree.File, vocabulary *Vocabulary) *mapper {
	return &mapper{
		Handoff: &handoff.Handoff{Dialect: handoff.DialectFreeform},
		file:    file, vocabulary: vocabulary, languages: vocabulary.Languages(), infers: true,
		starts: map[*tree.Node]*candidate{}, blockOf: map[*tree.Node]*block{},
	}
}

// words returns a built-in set of phrases, with those of the project's own languages.
func (m *mapper) words(set *prose.Phrases) *prose.Phrases { return m.languages.Extend(set) }

func (m *mapper) readLabelled() {
	m.takeOutline()
	m.readLists()
	m.readFields()
	m.chooseStatus()
	m.gatherCandidates()
	m.chooseSteps()
	m.heedHalt()
	m.chooseObjective()
}
