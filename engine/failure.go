package engine

import (
	"errors"
	"fmt"

	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/repo"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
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

// Unchecked says that a limit has kept the rule from checking a node, or all from there on. Unlike after [Pass.Fail], its
// findings stay. The reason is reported under the code of the rule with the tag [tag.Unchecked], if the linter has one.
func (p *Pass) Unchecked(node *tree.Node, reason string) {
	speaker := p.check.gapStep()
	if speaker != nil && !p.check.trying && (speaker.on || len(p.check.run.options.Only) > 0) {
		message := fmt.Sprintf("%s could not check all of this: %s", p.step.rule.Code, reason)
		p.record(speaker.rule.Code, speaker.severity, Diagnostic{Node: node, Message: message})
	}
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
