package resume

import (
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/report"
)

// Classification says whether the work may be picked up.
type Classification string

// The classifications, from the best to the worst.
const (
	Clean       Classification = "CLEAN"
	Operational Classification = "OPERATIONAL"
	Critical    Classification = "CRITICAL"
)

// Worst returns the worst classification among the verdicts.
func Worst(verdicts []*Verdict) Classification {
	for _, class := range [...]Classification{Critical, Operational} {
		if slices.ContainsFunc(verdicts, func(v *Verdict) bool { return v.Classification == class }) {
			return class
		}
	}
	return Clean
}

// Verdict answers "may I pick this up, and what do I do first?" for one handoff. Its texts hold
// no secret and no suspected order, but come from the document: print them through [report.Plain].
type Verdict struct {
	Entry
	Classification Classification `json:"classification"`
	Checks         Checks         `json:"checks"`
	// Keys lists the keys that the dialect requires.
	Keys []Key `json:"required_keys"`
	// AgeHours is nil when the age is not known.
	AgeHours      *float64       `json:"age_hours"`
	Replay        Replay         `json:"replay"`
	Issues        []report.Issue `json:"issues"`
	RecoverySteps []string       `json:"recovery_steps"`
	Escalation    string         `json:"escalation"`
	// Claimed says that this run took the work.
	Claimed bool `json:"claimed"`

	read   reading
	closed bool
}

// Document returns an open handoff as it was judged, and nil for a closed one.
func (v *Verdict) Document() *engine.Document {
	if v.closed {
		return nil
	}
	return v.read.Document
}

func newVerdict(read reading) *Verdict {
	state := read.stated()
	v := &Verdict{
		Entry: read.entry(), Classification: Clean, Keys: requiredKeys(read), Replay: read.replay(),
		Issues: []report.Issue{}, read: read, closed: state == Completed || state == Superseded,
	}
	// Under resume a stale time or a used token is an error, but the handoff is no less active for it.
	v.State, v.Problem = state, ""
	return v
}

// NoHandoff returns the verdict on a folder that holds nothing open, but so many closed handoffs.
func NoHandoff(folder string, closed int) *Verdict {
	v := &Verdict{Entry: Entry{File: folder, State: Invalid}, Keys: []Key{}, Issues: []report.Issue{}}
	for _, check := range v.Checks.all() {
		check.skip("there is nothing to check")
	}
	if closed > 0 {
		v.State, v.Classification = Completed, Operational
		v.Checks.Replay.fail(fmt.Sprintf("all %d handoffs here are closed", closed))
		v.RecoverySteps = []string{"See what was closed with `handofflint list`. For further work, write a new handoff with `handofflint new TOPIC`."}
		v.Escalation = "Hold: nothing here is open. Ask whoever sent you which work is meant."
		return v
	}
	v.Classification = Critical
	v.Checks.Schema.fail("no handoff was found")
	v.RecoverySteps = []string{"Name the handoff's file, or ask the last session's owner to write one with `handofflint new TOPIC`. `handofflint check --verbose` says which files a search left out."}
	v.Escalation = "Hold, and tell whoever sent you that there is no handoff. Do not guess at the work."
	return v
}

// conclude sorts the findings under the checks, and draws the verdict from them.
func (v *Verdict) conclude(rules map[string]*engine.Rule) {
	v.describeChecks()
	for _, finding := range v.read.result.Findings {
		finding = v.read.harmless(finding)
		v.Issues = append(v.Issues, report.IssueOf(finding))
		check, fails := v.Checks.of(finding, rules[finding.Code], v.read.result)
		if check.findings = append(check.findings, finding); !fails {
			continue
		}
		check.Result = Fail
		v.addFault(gravity(finding.Code), v.read.recovery(finding))
	}
	v.judgeGaps()
	switch {
	case v.read.Handoff != nil && isBlank(v.read.File.Root) && v.read.File.Fault == nil, v.reports("empty_handoff"), !v.closed && v.read.isOutline() && v.Classification != Critical:
		// One fault, however many keys it is found at.
		v.Classification, v.RecoverySteps = Critical, []string{"The handoff is wholly empty: ask its author to write it again."}
	case v.Classification == Clean:
		v.RecoverySteps = []string{"None needed. Start with the next action."}
	}
	v.Escalation = v.escalation()
}

func gravity(code string) Classification {
	switch code {
	case engine.InputError, leakedSecret, hiddenText:
		return Critical
	}
	return Operational
}

func (v *Verdict) addFault(class Classification, step string) {
	if v.Classification != Critical {
		v.Classification = class
	}
	if step != "" && !slices.Contains(v.RecoverySteps, step) {
		v.RecoverySteps = append(v.RecoverySteps, step)
	}
}

// judgeGaps fails the checks that have nothing to judge, which no finding under them may say.
func (v *Verdict) judgeGaps() {
	h := v.read.Handoff
	if h == nil {
		return
	}
	if h.Packet != nil && h.Packet.TokenHash == "" {
		v.Checks.Token.fail("there is no token")
		v.addFault(Operational, v.unlessMended(h.Packet.Token, "Give the packet a resume_token."))
	}
	if v.closed {
		v.Checks.Replay.fail("the handoff is " + string(v.State) + ", so there is nothing to pick up")
		v.addFault(Operational, v.closedStep())
		return
	}
	for _, id := range v.read.waitsOn[:min(len(v.read.waitsOn), 10)] {
		v.Checks.Replay.fail("the task waits on another that is not known to be finished")
		v.addFault(Operational, "Finish task "+prose.Shorten(id, 20)+" first, or take it out of blockedBy if this task does not need it.")
	}
	for _, gap := range v.Replay.gaps(h) {
		v.Checks.Replay.fail("the handoff alone does not give the three answers")
		if v.reports(gap.code) {
			gap.step = ""
		}
		v.addFault(Operational, v.unlessMended(gap.node, gap.step))
	}
}

func (v *Verdict) closedStep() string {
	if v.Successor != "" {
		return "This handoff is superseded. Resume its successor instead: " + v.Successor
	}
	if v.Dialect == handoff.DialectRecord {
		return "This record is closed, and stays so. If there is more to do, use `handofflint new TOPIC` with --reopen or --separate."
	}
	return "This handoff is closed, and stays so. If there is more to do, write a new one."
}

func (v *Verdict) reports(code string) bool {
	return slices.ContainsFunc(v.read.result.Findings, func(f engine.Finding) bool { return f.Code == code && f.Severity > engine.Note })
}
