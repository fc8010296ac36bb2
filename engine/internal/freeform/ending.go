package freeform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/internal/model"
	"github.com/handofflint/handofflint/engine/tree"
)

// settleState decides whether the work is open, halted or finished.
func (m *mapper) settleState() {
	said := m.stated
	m.AllDone = m.claimOfAll(said)
	stopper := m.FirmBlocker()
	switch {
	case said.has(superseded):
		m.Status, m.Finished = handoff.Superseded, m.StatusText
	case said.has(cancelled):
		m.Status, m.Finished = handoff.Cancelled, m.StatusText
	case said.has(stuck | held):
		m.Status = handoff.Blocked
		if len(m.Blockers) == 0 {
			m.inferBlocker()
		}
	case !m.AllDone.Stated() && stopper.Stated():
		m.Status = handoff.Blocked
		setOnce(&m.StatusText, stopper, true)
	case m.AllDone.Stated() && (said.wholeDone() || !m.StatusText.Stated()) && !m.statusIsRoutine():
		m.Status, m.Finished = handoff.Complete, m.AllDone
		setOnce(&m.StatusText, m.AllDone, true)
	case said.has(unfinished):
		m.Status = handoff.InProgress
	case said.has(waiting) && !said.has(done):
		m.Status = handoff.Ready
		m.guessFinished()
	default:
		m.guessFinished()
	}
}

// claimOfAll returns the statement that the whole work is done, if there is one.
func (m *mapper) claimOfAll(said state) handoff.Value {
	_, saysAll := m.words(finishingAll).Opens(m.StatusText.Text)
	isOfWhole := said.wholeDone() && !m.titleNamesPart() && !m.isAboutPhase()
	if isOfWhole || saysAll && said.someDone() {
		return m.StatusText
	}
	if m.StatusText.Stated() || len(m.Blockers) == 0 {
		return handoff.Value{}
	}
	if claim := m.finishingSentence(); m.words(finishingAll).In(claim.Text) && !m.readState(claim.Text).has(part|unfinished) {
		return claim
	}
	return handoff.Value{}
}

// finishedFeatures is about whether nothing is left to do, where the status does not say so.
var finishedFeatures = []feature[*mapper]{
	{"any handoff", func(*mapper) bool { return true }},
	{"a list of open work says that nothing is left", func(m *mapper) bool { return m.nothingLeft.Stated() }},
	{"the list of next steps has none", func(m *mapper) bool { return m.nothingNext.Stated() && !m.nothingLeft.Stated() && m.TickedList == nil }},
	{"its steps are all ticked", func(m *mapper) bool { return m.start == nil && m.TickedList != nil }},
	{"the title says done", func(m *mapper) bool { return m.readState(m.Title.Text).someDone() }},
	{"no step is left", func(m *mapper) bool { return m.start == nil }},
	{"no step is possible", func(m *mapper) bool { return m.noStep > 0.2 }},
	{"work is under way", func(m *mapper) bool { return len(m.Running) > 0 }},
	{"the steps are optional, or look for new work", (*mapper).seeksNewWork},
	{"the steps are called next or remaining", func(m *mapper) bool {
		return m.start != nil && (m.start.says | m.start.under.within).has(nextStep|remaining)
	}},
	{"the title looks ahead", func(m *mapper) bool { return m.title != nil && m.heading(m.title).says.has(nextStep|remaining) }},
}

// guessFinished asks the model. Work is never called finished without a statement that speaks for that,
// and one ticked list does not while another has an open box.
func (m *mapper) guessFinished() {
	var claim handoff.Value
	setOnce(&claim, m.StatusText, m.stated.someDone() && !m.statusIsRoutine())
	setOnce(&claim, cmp.Or(m.nothingLeft, m.nothingNext), true)
	setOnce(&claim, m.Title, m.readState(m.Title.Text).someDone())
	// Beside a step that is sure, no sentence could tip the scale, so none is looked for.
	if !claim.Stated() && (m.start == nil || m.Unsure || m.seeksNewWork()) {
		claim = m.finishingSentence()
	}
	const longAccount = 8
	if m.noStep > 0.5 && len(m.Completed) > 0 && len(m.Completed)+len(m.Evidence) >= longAccount {
		setOnce(&claim, m.Completed[0], true)
	}
	if !claim.Stated() || m.TickedList != nil && slices.ContainsFunc(m.candidates, (*candidate).isOpenBox) {
		return
	}
	weights, terms := m.modelOf(FinishedQuestion), addFeatures(nil, finishedFeatures, m)
	probability := weights.Probability(terms)
	m.Choices = append(m.Choices, func() handoff.Choice {
		return handoff.Choice{Field: FinishedQuestion, None: 1 - probability, Candidates: []handoff.Candidate{{Value: claim, Chosen: m.Finished.Stated(), Probability: probability, Reasons: reasonsOf(weights, terms)}}}
	})
	if m.study != nil {
		m.study.Questions[FinishedQuestion] = model.Question{Options: []model.Option{{Line: 1, Terms: terms}, {}}}
	}
	setOnce(&m.Finished, claim, probability > 0.5)
}

// statusIsRoutine reports a status in a frontmatter that a tool has written: one that records the commit,
// or has many keys above a list of next steps. There, "complete" is said of the session or the note.
func (m *mapper) statusIsRoutine() bool {
	const manyKeys = 5
	data := m.file.Frontmatter
	inFrontmatter := func(value handoff.Value) bool { return value.Stated() && value.Node.Parent == data }
	if data == nil || !inFrontmatter(m.StatusText) {
		return false
	}
	stepsFollow := m.start != nil && m.start.under.within.has(nextStep)
	return inFrontmatter(m.Commit) || stepsFollow && len(data.Children) >= manyKeys
}

// isAboutPhase reports a file whose keys name one stage of a plan, as "phase: 8" does. Its status is then that stage's.
func (m *mapper) isAboutPhase() bool {
	data := m.file.Data()
	if data == nil || !m.StatusText.Stated() || m.StatusText.Node.Parent != data {
		return false
	}
	return slices.ContainsFunc(data.Children, func(member *tree.Node) bool {
		return member.IsText() && !strings.ContainsAny(member.Key, "_ ") && m.readState(member.Key) == part && m.words(stages).In(member.Key)
	})
}

// titleNamesPart reports a title such as "Phase 2 handoff".
func (m *mapper) titleNamesPart() bool {
	title := m.Title.Text
	for match := range m.words(states.phrases).All(title) {
		if states.means(match) == part && startsWithNumber(title[match.End:]) && m.words(stages).In(title[match.Start:match.End]) {
			return true
		}
	}
	return false
}

// seeksNewWork reports steps that do not carry this work on: "Pick the next feature", or a list of optional ones.
func (m *mapper) seeksNewWork() bool {
	return m.start != nil && (m.start.mentions(newWork) || m.start.under.nearMentions(newWork))
}

func (m *mapper) finishingSentence() handoff.Value {
	return m.findSentence(criteria|constraints, func(sentence string) bool {
		match, ok := m.words(finishing).Find(sentence)
		return ok && !m.words(conditional).In(sentence[:match.Start])
	})
}
