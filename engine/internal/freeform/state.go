package freeform

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// enoughForFinished is what the evidence that nothing is left must add up to.
const enoughForFinished = 40

var (
	statusSaysAllDone  = sign{Text: "the status calls the work done", Weight: 80}
	statusSaysPartDone = sign{Text: "the status calls a part done", Weight: 22}
	listSaysNothing    = sign{Text: "a list of open work says that nothing is left", Weight: 36}
	listHasNoStep      = sign{Text: "the list of next steps has none", Weight: 18}
	titleSaysDone      = sign{Text: "the title says done", Weight: 22}
	verdictIsGiven     = sign{Text: "it comes to a conclusion", Weight: 22}
	sentenceSaysAll    = sign{Text: "a sentence calls all the work done", Weight: 30}
	sentenceSaysDone   = sign{Text: "a sentence calls the work done", Weight: 22}
	isFullReport       = sign{Text: "it is a long account of what was done and checked", Weight: 22}

	noStepIsLeft      = sign{Text: "no step is left", Weight: 18}
	stepsAreNewWork   = sign{Text: "the steps are optional, or look for new work", Weight: 18}
	stepsAreLeft      = sign{Text: "steps are left", Weight: -40}
	verdictLeavesOpen = sign{Text: "its conclusion leaves work open", Weight: -22}
	stepsAreGuessed   = sign{Text: "something may be left to do", Weight: -8}
	titleLooksAhead   = sign{Text: "the title says that the file is about what comes next", Weight: -22}
	statusIsOfPart    = sign{Text: "the status is that of one phase or session", Weight: -62}
	statusSaysUndone  = sign{Text: "the status says that the work goes on", Weight: -100}
)

var newWork = prose.Named("step.new_work")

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
	default:
		m.settleFinished(said)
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
	if claim, ok := m.finishingSentence(); ok && m.speaksOfAll(claim.Text) {
		return claim
	}
	return handoff.Value{}
}

func (m *mapper) speaksOfAll(sentence string) bool {
	return m.words(finishingAll).In(sentence) && !m.readState(sentence).has(part|unfinished)
}

func (m *mapper) settleFinished(said state) {
	claim := m.weighFinished(said)
	var r ranking
	if claim.Node != nil {
		r.offer(claim)
	}
	var finished bool
	m.Finished, finished = m.decide("finished", &r, enoughForFinished)
	switch {
	case finished && m.AllDone.Stated() && !m.statusIsRoutine():
		m.Status = handoff.Complete
		setOnce(&m.StatusText, m.AllDone, true)
	case said.has(unfinished):
		m.Status = handoff.InProgress
	case said.has(waiting) && !said.has(done):
		m.Status = handoff.Ready
	}
}

// weighFinished adds up all that speaks for finished work, and against it. Its value is the strongest statement for it.
func (m *mapper) weighFinished(said state) (c candidate) {
	cite := func(value handoff.Value, holds bool, evidence sign) {
		c.weigh(holds, evidence)
		setOnce(&c.Value, value, holds)
	}
	isWhole := m.AllDone.Stated() && (said.wholeDone() || !m.StatusText.Stated())
	cite(m.AllDone, isWhole, statusSaysAllDone)
	cite(m.StatusText, said.someDone() && !isWhole, statusSaysPartDone)
	cite(m.nothingLeft, m.nothingLeft.Stated(), listSaysNothing)
	cite(m.nothingNext, m.nothingNext.Stated() && !m.nothingLeft.Stated(), listHasNoStep)
	cite(m.Title, m.readState(m.Title.Text).someDone(), titleSaysDone)
	seeksNewWork := m.seeksNewWork()
	// Beside firm steps no sentence could tip the scale, so none is looked for.
	if m.steps == nil || m.steps.score < firmList || seeksNewWork {
		sentence, found := m.finishingSentence()
		ofAll := found && m.speaksOfAll(sentence.Text)
		cite(sentence, ofAll, sentenceSaysAll)
		cite(sentence, found && !ofAll, sentenceSaysDone)
		conclusion := m.conclusion()
		leavesOpen := m.readState(m.firstSentence(conclusion.Text)).has(unfinished | stuck | held)
		cite(conclusion, conclusion.Stated() && !leavesOpen, verdictIsGiven)
		c.weigh(leavesOpen, verdictLeavesOpen)
		account := m.fullAccount()
		cite(account, account.Stated() && m.steps == nil, isFullReport)
	}
	c.weigh(m.steps == nil && len(m.Running) == 0, noStepIsLeft)
	c.weigh(seeksNewWork, stepsAreNewWork)
	c.weigh(m.steps != nil && !seeksNewWork && m.steps.says.has(nextStep|remaining), stepsAreLeft)
	c.weigh(m.steps != nil && !seeksNewWork && !m.steps.says.has(nextStep|remaining), stepsAreGuessed)
	c.weigh(m.title != nil && !isWhole && m.heading(m.title).says.has(nextStep|remaining), titleLooksAhead)
	c.weigh(isWhole && m.statusIsRoutine(), statusIsOfPart)
	c.weigh(said.has(unfinished), statusSaysUndone)
	return c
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
	stepsFollow := m.steps != nil && m.steps.says.has(nextStep) && m.steps.node.Kind == tree.Section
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
	for match := range m.words(states.phrases()).All(title) {
		if states.means(match) == part && startsWithNumber(title[match.End:]) && m.words(stages).In(title[match.Start:match.End]) {
			return true
		}
	}
	return false
}

// seeksNewWork reports steps that do not carry this work on: "Pick the next feature", or a list of optional ones.
func (m *mapper) seeksNewWork() bool {
	if m.steps == nil {
		return false
	}
	const reach = 100
	first := m.NextSteps[0].Text
	return m.words(newWork).In(first[:min(len(first), reach)]) || m.words(newWork).In(m.steps.node.Key)
}

func (m *mapper) finishingSentence() (handoff.Value, bool) {
	for s := range m.sentences(finishing) {
		if !m.words(conditional).In(s.before()) && !s.within.has(criteria|constraints) {
			return s.Value, true
		}
	}
	return handoff.Value{}, false
}

// conclusion returns what stands under a label such as "Verdict".
func (m *mapper) conclusion() handoff.Value {
	for i := range m.blocks {
		b := &m.blocks[i]
		if !b.says.has(verdict) || b.isPast || !b.top && !b.standsAlone() {
			continue
		}
		if entries, _ := m.entriesOf(b); len(entries) > 0 {
			return entries[0]
		}
	}
	return handoff.Value{}
}

// fullAccount returns the first thing done, if the file tells of so much done or checked that it reads as a final report.
func (m *mapper) fullAccount() handoff.Value {
	const manyEntries = 8
	done := slices.Clip(m.Completed)
	for _, at := range m.statements {
		if len(done) < manyEntries && !at.within.has(completed|evidence) && m.reportsDone(at.node) {
			done = append(done, statement(at.node))
		}
	}
	if len(done) == 0 || len(done)+len(m.Evidence) < manyEntries {
		return handoff.Value{}
	}
	return done[0]
}

func (m *mapper) reportsDone(node *tree.Node) bool {
	_, inPastTense := m.words(doneOpenings).Opens(node.Text)
	return inPastTense || node.Box == tree.Checked || holdsMark(node.Text, doneMarks)
}
