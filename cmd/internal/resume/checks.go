package resume

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/tree"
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
	Result   Result
	detail   string
	findings []engine.Finding
}

// MarshalJSON writes the result.
func (c Check) MarshalJSON() ([]byte, error) { return json.Marshal(c.Result) }

func (c *Check) pass(detail string) { c.Result, c.detail = Pass, detail }
func (c *Check) fail(detail string) { c.Result, c.detail = Fail, detail }
func (c *Check) skip(detail string) { c.Result, c.detail = Skipped, detail }

// Checks holds all six.
type Checks struct {
	Schema     Check `json:"schema"`
	Freshness  Check `json:"freshness"`
	Token      Check `json:"token"`
	Replay     Check `json:"replay"`
	Safety     Check `json:"safety"`
	Repository Check `json:"repository"`
}

type namedCheck struct {
	name string
	*Check
}

func (c *Checks) all() []namedCheck {
	return []namedCheck{
		{"schema", &c.Schema}, {"freshness", &c.Freshness}, {"token", &c.Token},
		{"replay", &c.Replay}, {"safety", &c.Safety}, {"repository", &c.Repository},
	}
}

// Failed returns the names of the checks that failed.
func (c *Checks) Failed() (names []string) {
	for _, check := range c.all() {
		if check.Result == Fail {
			names = append(names, check.name)
		}
	}
	return names
}

// of returns the check that a finding counts under, and whether it fails that check. The rule may be nil.
func (c *Checks) of(finding engine.Finding, rule *engine.Rule, file engine.FileResult) (check *Check, fails bool) {
	fails = finding.Severity > engine.Note
	switch finding.Code {
	case "missing_timestamp", "invalid_timestamp", "future_timestamp", "stale":
		return &c.Freshness, fails
	case "invalid_token", "token_reused":
		return &c.Token, fails
	case "vague_next_step", "missing_next_step", "vague_objective", "missing_objective", "repeated_work", "status_conflict", "incomplete_criterion":
		return &c.Replay, fails
	case leakedSecret, hiddenText, injectedInstruction:
		return &c.Safety, fails
	}
	if rule != nil && (rule.Needs == engine.NeedsVerify || rule.Needs == engine.NeedsRepository) {
		return &c.Repository, fails
	}
	// Other warnings are advice, unless they fail the file, as under the strict preset.
	return &c.Schema, finding.Severity == engine.Error || fails && !file.OK && file.Counts.Errors == 0
}

// describeChecks gives each check the result that it has until a finding fails it.
func (v *Verdict) describeChecks() {
	checks, h, file := &v.Checks, v.read.Handoff, v.read.result
	if h == nil {
		for _, check := range checks.all() {
			check.skip("the file could not be read")
		}
		return
	}
	checks.Schema.pass("")
	checks.Replay.pass("")
	checks.Safety.pass("")
	if checks.Token.pass(""); h.Packet == nil {
		checks.Token.skip("only a packet has one")
	}
	v.describeAge(file.Age, h.Updated)
	switch tally := file.Verified; {
	case tally == nil:
		checks.Repository.skip("the handoff is not in a git repository")
	case tally.Held+tally.Failed == 0 && (tally.Unchecked > 0 || slices.ContainsFunc(file.Findings, func(f engine.Finding) bool { return f.Code == "unverifiable" })):
		checks.Repository.skip("nothing could be compared with the repository")
	default:
		checks.Repository.pass(fmt.Sprintf("claims: %d held, %d failed, %d unchecked", tally.Held, tally.Failed, tally.Unchecked))
	}
}

func (v *Verdict) describeAge(age engine.Age, updated handoff.Time) {
	check := &v.Checks.Freshness
	if age.Freshness == engine.NotEvaluated || age.Freshness == engine.Unavailable {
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
	case engine.Future:
		check.pass(fmt.Sprintf("dated %.1f hours ahead", -age.Hours))
	case engine.TimestampCompared:
		check.pass(old + "; no maximum age")
	default:
		check.pass(fmt.Sprintf("%s; the limit is %g hours", old, age.MaxHours))
	}
}

// Key is a key that the dialect requires, and how it stands: ok, missing, empty or invalid.
type Key struct {
	Name  string `json:"name"`
	State string `json:"state"`
}

func requiredKeys(read reading) []Key {
	keys := []Key{}
	if read.Handoff == nil || len(read.Handoff.Fields) == 0 {
		return keys
	}
	faulty := map[string]bool{}
	for _, finding := range read.result.Findings {
		// A well-formed time or token may still be too old, or used.
		if finding.Severity == engine.Error && finding.Code != "stale" && finding.Code != "token_reused" {
			faulty[finding.Location[:strings.IndexAny(finding.Location+".", ".[")]] = true
		}
	}
	root := read.Handoff.Fields[0]
	for _, key := range root.Shape.Keys {
		state := "ok"
		switch node := root.Node.Get(key.Name); {
		case key.Optional:
			continue
		case node == nil:
			state = "missing"
		case faulty[key.Name] && isBlank(node):
			state = "empty"
		case faulty[key.Name]:
			state = "invalid"
		}
		keys = append(keys, Key{key.Name, state})
	}
	return keys
}

// isBlank reports data that holds no value. Whether prose is empty is for a rule to say.
func isBlank(data *tree.Node) bool {
	for node := range data.All() {
		if node.Kind >= tree.Document || node.Kind != tree.Null && strings.TrimSpace(node.Text) != "" {
			return false
		}
	}
	return true
}
