package freeform

import (
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// inferNextSteps looks for work to do where no label introduces any, in the likeliest places first.
func (m *mapper) inferNextSteps() {
	if len(m.NextSteps) > 0 {
		return
	}
	if m.NextSteps = m.boxes; len(m.boxes) > 0 || m.saysNoNextStep || m.Status == handoff.Complete {
		return
	}
	switch {
	case len(m.outlook) > 0:
		m.NextSteps = m.outlook
	case len(m.Running) > 0:
		m.NextSteps = m.Running
	case len(m.stages) > 1:
		m.NextSteps = m.stages
	default:
		if step := m.sentence(directing, nil); step.Stated() {
			m.NextSteps = []handoff.Value{step}
		}
	}
}

// noteStage records a heading such as "Phase 2: storage" that is not marked done.
func (m *mapper) noteStage(node *tree.Node) {
	match, ok := stages.Opens(node.Key)
	if !ok || !startsWithNumber(node.Key[match.End:]) || len(node.Children) == 0 {
		return
	}
	past := readState(node.Key).someDone() || strings.Contains(node.Key, "✅") || m.vocabulary.classify(node.Parent.Key).has(completed)
	if !past {
		m.stages = append(m.stages, handoff.Value{Text: node.Key, Node: node})
	}
}

func (m *mapper) inferFinished() {
	switch {
	case m.Status != "" && m.Status != handoff.Complete:
		m.Finished = handoff.Value{}
	case m.Finished.Stated() || len(m.NextSteps) > 0:
	case m.verdict.Stated() && readState(m.verdict.Text)&(unfinished|stuck) == 0:
		m.Finished = m.verdict
	default:
		m.Finished = m.sentence(finishing, conditional)
	}
}

// sentence returns the first sentence of prose with one of the phrases, and none of unless before it.
func (m *mapper) sentence(phrases, unless *prose.Phrases) handoff.Value {
	for node := range m.file.Root.All() {
		if node.Kind == tree.Code || node.Kind == tree.Comment || !isContent(node.Text) {
			continue
		}
		for start, text := range prose.Sentences(node.Text) {
			match, ok := phrases.Find(text)
			if ok && (unless == nil || !unless.In(text[:match.Start])) && (unless != nil || !prose.SaysNone(text)) {
				return handoff.Value{Text: text, Node: node.Part(start, start+len(text))}
			}
		}
	}
	return handoff.Value{}
}
