package engine

import (
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/engine/prose"
)

// gapCode is the code under which gaps are reported.
const gapCode = "unverifiable"

// gap is a rule that asked git something which git could not answer.
type gap struct{ code, reason string }

// recordGaps reports each reason once, with the rules that it stopped.
func (p *Pass) recordGaps() {
	var reasons []string
	stopped := map[string][]string{}
	for _, gap := range p.check.gaps {
		if stopped[gap.reason] == nil {
			reasons = append(reasons, gap.reason)
		}
		stopped[gap.reason] = append(stopped[gap.reason], gap.code)
	}
	for _, reason := range reasons {
		message := fmt.Sprintf("%s could not be checked: %s", prose.List(stopped[reason], "and"), reason)
		p.record(gapCode, p.check.gapSeverity(), Diagnostic{Message: message})
	}
}

// gapSeverity follows the settings for gapCode. A run that is limited to a few rules still hears that one of them was stopped.
func (c *check) gapSeverity() Severity {
	i := slices.IndexFunc(c.plan.steps, func(s *step) bool { return s.rule.Code == gapCode })
	switch {
	case i >= 0 && c.plan.steps[i].on:
		return c.plan.steps[i].severity
	case i < 0 || len(c.run.linter.options.Only) > 0:
		return Note
	}
	return Off
}
