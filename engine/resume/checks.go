package resume

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
)

// Result is the outcome of a check.
type Result string

// The results.
const (
	Pass    Result = "pass"
	Fail    Result = "fail"
	Skipped Result = "skipped"
)

// Check is one of the six questions that a receiver asks. In JSON it is just its result.
type Check struct {
	// Name is its key in JSON.
	Name     string
	Result   Result
	Detail   string
	Findings []engine.Finding
}

// MarshalJSON writes the result.
func (c Check) MarshalJSON() ([]byte, error) { return json.Marshal(c.Result) }

func (c *Check) pass(detail string) { c.Result, c.Detail = Pass, detail }
func (c *Check) fail(detail string) { c.Result, c.Detail = Fail, detail }
func (c *Check) skip(detail string) { c.Result, c.Detail = Skipped, detail }

// Checks holds all six.
type Checks struct {
	Schema     Check `json:"schema"`
	Freshness  Check `json:"freshness"`
	Token      Check `json:"token"`
	Replay     Check `json:"replay"`
	Safety     Check `json:"safety"`
	Repository Check `json:"repository"`
}

// All returns them in the order in which they are told.
func (c *Checks) All() []*Check {
	c.Schema.Name, c.Freshness.Name, c.Token.Name = "schema", "freshness", "token"
	c.Replay.Name, c.Safety.Name, c.Repository.Name = "replay", "safety", "repository"
	return []*Check{&c.Schema, &c.Freshness, &c.Token, &c.Replay, &c.Safety, &c.Repository}
}

// Failed returns the names of the checks that failed.
func (c *Checks) Failed() (names []string) {
	for _, check := range c.All() {
		if check.Result == Fail {
			names = append(names, check.Name)
		}
	}
	return names
}

// of returns the check that a finding counts under.
func (c *Checks) of(finding engine.Finding, rule *engine.Rule) *Check {
	hasAny := func(tags ...string) bool { return slices.ContainsFunc(tags, finding.HasTag) }
	switch {
	case hasAny(tag.Safety, tag.Secret, tag.Injection, tag.Hidden):
		return &c.Safety
	case hasAny(tag.Token):
		return &c.Token
	case isAboutProgress(finding):
		return &c.Repository
	case hasAny(tag.Objective, tag.NextStep, tag.Status, tag.Blocked, tag.Hold):
		return &c.Replay
	case hasAny(tag.Freshness):
		return &c.Freshness
	case hasAny(tag.Repository), rule.Needs == engine.NeedsVerify, rule.Needs == engine.NeedsRepository:
		return &c.Repository
	}
	return &c.Schema
}

// describeChecks gives each check the result that it has until a finding fails it.
func (v *Verdict) describeChecks() {
	checks, h, file := &v.Checks, v.read.Handoff, v.read.result
	if h == nil {
		for _, check := range checks.All() {
			check.skip("the file could not be read")
		}
		return
	}
	checks.Schema.pass("")
	checks.Replay.pass("")
	checks.Safety.pass("")
	checks.Token.pass("")
	if h.Packet == nil {
		checks.Token.skip("only a packet has one")
	}
	v.describeAge(file.Age, h.Updated)
	v.describeClaims(file.Verified)
}

func (v *Verdict) describeClaims(tally *handoff.Tally) {
	check := &v.Checks.Repository
	if tally == nil {
		check.skip("the handoff is not in a git repository")
		return
	}
	leftUnchecked := tally.Unchecked > 0 || len(v.read.tagged(tag.Unchecked)) > 0
	if tally.Held+tally.Failed == 0 && leftUnchecked {
		check.skip("nothing could be compared with the repository")
		return
	}
	if *tally == (handoff.Tally{}) {
		check.pass("")
		return
	}
	// A claim that is only history fails without a finding, so nothing else would name it.
	const mostNamed = 3
	named := ""
	if failed := v.read.result.FailedClaims; len(failed) > 0 && !v.read.suspect {
		var quoted []string
		for _, text := range failed[:min(len(failed), mostNamed)] {
			quoted = append(quoted, prose.Quote(text))
		}
		if more := len(failed) - len(quoted); more > 0 {
			quoted = append(quoted, fmt.Sprintf("%d more", more))
		}
		named = " (" + prose.List(quoted, "and") + ")"
	}
	check.pass(fmt.Sprintf("claims: %d held, %d failed%s, %d unchecked", tally.Held, tally.Failed, named, tally.Unchecked))
}

func (v *Verdict) describeAge(age handoff.Age, updated handoff.Time) {
	check := &v.Checks.Freshness
	if age.Freshness == handoff.NotEvaluated || age.Freshness == handoff.Unavailable {
		check.skip("the handoff states no valid time")
		return
	}
	hours := math.Round(age.Hours*100) / 100
	v.AgeHours = &hours
	old := fmt.Sprintf("%.1f hours old", age.Hours)
	if !updated.Earliest.Equal(updated.Latest) {
		old = "at least " + old + " (its time is not exact, or has no zone)"
	}
	switch age.Freshness {
	case handoff.Future:
		check.pass(fmt.Sprintf("dated %.1f hours ahead", -age.Hours))
	case handoff.TimestampCompared:
		check.pass(old + "; no maximum age")
	default:
		check.pass(fmt.Sprintf("%s; the limit is %g hours", old, age.MaxHours))
	}
}
