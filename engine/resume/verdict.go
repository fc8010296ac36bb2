package resume

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/tag"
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
	// Answer is the verdict in plain words: where to start, what to check first, or why to stop.
	Answer string `json:"answer"`
	// Start is nil where no work is open.
	Start  *Start `json:"start"`
	Checks Checks `json:"checks"`
	// Keys lists the keys that the dialect requires.
	Keys []Key `json:"required_keys"`
	// AgeHours is nil when the age is not known.
	AgeHours      *float64       `json:"age_hours"`
	Replay        Replay         `json:"replay"`
	Steps         []Step         `json:"steps"`
	Issues        []engine.Issue `json:"issues"`
	RecoverySteps []string       `json:"recovery_steps"`
	Escalation    string         `json:"escalation"`
	// Uncommitted holds the paths of the work that is here, but in no commit.
	Uncommitted []string `json:"uncommitted,omitempty"`
	// Claimed says that this run took the work.
	Claimed bool `json:"claimed"`
	// AlreadyClaimed is the stamp of the earlier claim on a record that this run took.
	AlreadyClaimed string `json:"already_claimed,omitempty"`

	// Briefing is nil where there is no readable handoff.
	Briefing *Briefing `json:"-"`

	read reading
}

// Document returns an open handoff as it was judged, and nil for a closed one.
func (v *Verdict) Document() *engine.Document {
	if v.IsClosed() {
		return nil
	}
	return v.read.Document
}

func newVerdict(read reading) *Verdict {
	v := &Verdict{
		Entry: *newEntry(read), Classification: Clean, Keys: requiredKeys(read), Replay: read.replay(), Steps: read.steps(),
		Issues: []engine.Issue{}, Start: read.start(), Uncommitted: read.history().Uncommitted, Briefing: read.briefing(), read: read,
	}
	v.Currency = read.currency()
	return v
}

// Listed returns the handoff as a list shows it.
func (v *Verdict) Listed() Entry {
	entry := v.Entry
	if v.fault != "" {
		entry.State, entry.Problem = Invalid, v.fault
	}
	return entry
}

// Explains reports whether the verdict says what a finding does by other means: as its currency, or in one of the first recovery steps.
func (v *Verdict) Explains(finding engine.Finding, steps int) bool {
	if isAboutProgress(finding) {
		return true
	}
	return slices.ContainsFunc(v.RecoverySteps[:min(len(v.RecoverySteps), steps)], func(step string) bool {
		return strings.Contains(step, finding.Message) || step == sentence(finding.Message)
	})
}

// conclude sorts the findings under the checks, and draws the verdict from them.
func (v *Verdict) conclude(result *engine.Report) {
	v.settle(result)
	// The issues have the faults, so a verdict keeps the state that the handoff gives itself.
	v.State, v.Problem = v.Stated, v.Dispute
	v.describeChecks()
	var holds []engine.Finding
	for _, finding := range v.read.result.Findings {
		if finding.HasTag(tag.Hold) {
			holds = append(holds, finding)
		} else {
			v.take(finding, result.Rule(finding.Code))
		}
	}
	// These come last, as mending the other faults may clear them.
	for _, hold := range holds {
		v.take(hold, result.Rule(hold.Code))
	}
	if v.reports(tag.Empty) {
		v.callEmpty()
	}
	if v.Classification == Clean {
		v.RecoverySteps = []string{"None needed."}
	}
	v.Escalation = v.escalation()
	v.Answer = v.answer()
}

// take counts a finding under its check.
func (v *Verdict) take(finding engine.Finding, rule *engine.Rule) {
	check := v.Checks.of(finding, rule)
	isHold := finding.HasTag(tag.Hold)
	fails := v.fails(check, finding)
	if fails {
		check.Result = Fail
		v.worsen(gravity(finding))
	}
	if fails && isHold {
		check.Detail = v.holdDetail(finding)
	}
	// What fails a check must leave a recovery step.
	if isHold && len(v.RecoverySteps) > 0 && v.isRepeat(finding) {
		return
	}
	finding = v.read.harmless(finding)
	v.Issues = append(v.Issues, finding.Issue())
	check.Findings = append(check.Findings, finding)
	step := v.recovery(finding)
	if !fails || slices.Contains(v.RecoverySteps, step) {
		return
	}
	// Where the work stands comes first, as the other faults may be of a step that is over.
	if (isAboutProgress(finding) || isHold && finding.HasTag(tag.Status) && v.IsClosed()) && v.Classification != Critical && !v.read.suspect {
		v.RecoverySteps = slices.Insert(v.RecoverySteps, 0, step)
	} else {
		v.RecoverySteps = append(v.RecoverySteps, step)
	}
}

func (v *Verdict) fails(check *Check, finding engine.Finding) bool {
	// A handoff that a newer one has replaced gets only a note from the check, but it is no work to pick up.
	if saysOvertaken(finding) && v.isReplaced() {
		return true
	}
	if finding.HasTag(tag.Advice) {
		return false
	}
	isAdvice := check == &v.Checks.Schema && finding.Severity == engine.Warning
	if !isAdvice {
		return finding.Severity > engine.Note
	}
	// Advice fails the check only where warnings fail the file, as under the strict preset.
	file := v.read.result
	return !file.OK && file.Counts.Errors == 0
}

func gravity(finding engine.Finding) Classification {
	if finding.Code == engine.InputError || finding.HasTag(tag.Secret) || finding.HasTag(tag.Hidden) {
		return Critical
	}
	return Operational
}

func (v *Verdict) worsen(class Classification) {
	if v.Classification != Critical {
		v.Classification = class
	}
}

// callEmpty gives an empty handoff one step, however many keys it lacks. The steps for a graver fault stay.
func (v *Verdict) callEmpty() {
	if v.Classification != Critical {
		v.RecoverySteps = []string{"The handoff is wholly empty: ask its author to write it again."}
	}
	v.Classification = Critical
}

// reports says whether there is a warning or an error with all of the tags.
func (v *Verdict) reports(tags ...string) bool {
	return slices.ContainsFunc(v.read.result.Findings, func(f engine.Finding) bool {
		lacks := func(name string) bool { return !f.HasTag(name) }
		return f.Severity > engine.Note && !slices.ContainsFunc(tags, lacks)
	})
}
