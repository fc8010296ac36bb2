// Package freeform maps handoffs that follow no contract onto the model.
//
// It first takes the file's outline: every label, and what stands around it. Lists such as the blockers are
// then collected from their labels. Where only one answer can be right, as for the first step, the objective
// and the state, it gathers candidates, gives each named evidence, and takes the best if that is good enough.
package freeform

import (
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Map reads a file by its labels and, where they leave a gap, by its title and its sentences.
func Map(file *tree.File, vocabulary *Vocabulary) *handoff.Handoff {
	m := newMapper(file, vocabulary)
	m.infers = true
	m.readLabelled()
	m.settleState()
	return m.Handoff
}

// MapLabelled reads only what labels introduce, for dialects that have a body in Markdown.
func MapLabelled(file *tree.File, vocabulary *Vocabulary) *handoff.Handoff {
	m := newMapper(file, vocabulary)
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
	// steps is the list that the first step came from. It is nil if none was good enough.
	steps *stepList
	// listsRead holds the nodes that were read as lists of steps, and reread the bytes of those that lie in another.
	listsRead map[*tree.Node]bool
	reread    int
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
		file:    file, vocabulary: vocabulary, languages: vocabulary.Languages(), listsRead: map[*tree.Node]bool{},
	}
}

// words returns a built-in set of phrases, with those of the project's own languages.
func (m *mapper) words(set *prose.Phrases) *prose.Phrases { return m.languages.Extend(set) }

func (m *mapper) readLabelled() {
	m.takeOutline()
	m.readLists()
	m.readFields()
	m.chooseStatus()
	m.chooseSteps()
	m.chooseObjective()
}
