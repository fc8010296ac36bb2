package engine

import (
	"errors"
	"fmt"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
)

// Fail says that the rule could not do its work. The document then gets one rule_error in place
// of the rule's findings. A nil error does nothing; Fail reports whether there was one.
//
// Where git could not answer ([repo.ErrUnanswered]), the rule is not at fault. That is reported
// under the code of the rule with the tag [tag.Unchecked], if the linter has one.
func (p *Pass) Fail(err error) bool {
	if err != nil && p.check.failure == nil {
		p.check.failure = err
	}
	return err != nil
}

// gap is a rule that asked git something which git could not answer.
type gap struct{ code, reason string }

func (c *check) gapStep() *step {
	return c.plan.find(func(rule *Rule) bool { return rule.HasTag(tag.Unchecked) })
}

// recordFailure reports that the running rule could not do its work.
func (p *Pass) recordFailure(failure error) {
	code := p.step.rule.Code
	if errors.Is(failure, repo.ErrUnanswered) && p.check.gapStep() != nil {
		p.check.gaps = append(p.check.gaps, gap{code, failure.Error()})
		return
	}
	p.record(RuleError, Error, Diagnostic{Message: fmt.Sprintf("the rule %s failed: %v", code, failure)})
}

// recordGaps reports each reason once, with the rules that it stopped.
func (p *Pass) recordGaps() {
	c := p.check
	if len(c.gaps) == 0 {
		return
	}
	var reasons []string
	stopped := map[string][]string{}
	for _, gap := range c.gaps {
		if stopped[gap.reason] == nil {
			reasons = append(reasons, gap.reason)
		}
		stopped[gap.reason] = append(stopped[gap.reason], gap.code)
	}
	// A run that is limited to a few rules still hears that one of them was stopped.
	speaker := c.gapStep()
	if !speaker.on && len(c.run.options.Only) == 0 {
		return
	}
	for _, reason := range reasons {
		message := fmt.Sprintf("%s could not be checked: %s", prose.List(stopped[reason], "and"), reason)
		p.record(speaker.rule.Code, speaker.severity, Diagnostic{Message: message})
	}
}
