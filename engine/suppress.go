package engine

import (
	"slices"

	"github.com/handofflint/handofflint/engine/internal/suppress"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tree"
)

// Suppression is one code of a handofflint-disable comment.
type Suppression struct {
	// Node is the comment's directive.
	Node *tree.Node
	// Code is empty when the comment names none.
	Code   string
	Reason string
	// Problem says why the comment suppresses nothing, or is empty.
	Problem string
}

// silence is a code on one line, or in the whole file.
type silence struct {
	code string
	line int
}

func (c *check) readComments() {
	c.comments = suppress.Read(c.document.File)
	if len(c.comments) == 0 {
		return
	}
	c.commented = map[string]bool{}
	for _, comment := range c.comments {
		c.commented[comment.Code] = true
	}
}

// silenced returns a test for the findings that a comment silences.
func (c *check) silenced() func(*found) bool {
	if len(c.comments) == 0 {
		return func(*found) bool { return false }
	}
	silences := map[silence]bool{}
	for _, comment := range c.comments {
		for _, line := range comment.Lines {
			silences[silence{comment.Code, line}] = !c.profile.isLocked(comment.Code)
		}
	}
	return func(f *found) bool {
		return !f.watched && (silences[silence{f.code, suppress.WholeFile}] || silences[c.placeOf(f)])
	}
}

func (c *check) placeOf(f *found) silence {
	return silence{f.code, c.document.File.Position(f.at.Start).Line}
}

// Suppressions returns the document's suppression comments. To tell whether one is
// needed it runs the rule named, so the answer does not depend on which rules are on.
func (p *Pass) Suppressions() []Suppression {
	var suppressions []Suppression
	trials := map[string]trial{}
	for i, comment := range p.check.comments {
		problem := comment.Problem
		if problem == "" {
			problem = p.problemOf(comment, trials, i < maxListed)
		}
		suppressions = append(suppressions, Suppression{Node: comment.Node, Code: comment.Code, Reason: comment.Reason, Problem: problem})
	}
	return suppressions
}

// problemOf says why a well-formed comment suppresses nothing. A suggestion is costly, so only one that can be listed gets it.
func (p *Pass) problemOf(comment suppress.Comment, trials map[string]trial, listed bool) string {
	c, code := p.check, comment.Code
	named := c.plan.find(func(rule *Rule) bool { return rule.Code == code })
	switch {
	case named == nil && listed:
		return "names no rule: " + prose.Quote(code) + prose.Suggest(code, c.profile.rules.codes())
	case named == nil:
		return "names no rule: " + prose.Quote(code)
	case c.profile.isLocked(code):
		return "cannot silence " + code + ", which is locked; mend the finding, and remove the comment"
	}
	if _, tried := trials[code]; !tried {
		trials[code] = p.try(named)
	}
	result := trials[code]
	needed := slices.ContainsFunc(comment.Lines, func(line int) bool { return result.lines[line] })
	if result.conclusive && !needed {
		return "suppresses nothing, as " + code + " finds nothing there; remove it"
	}
	return ""
}

// trial is where a rule reports. It is not conclusive if the rule cannot run in this run, or fails.
type trial struct {
	lines      map[int]bool
	conclusive bool
}

func (p *Pass) try(step *step) trial {
	c := p.check
	if step == p.step || c.trying || !p.offers(step.rule.Needs) {
		return trial{}
	}
	result := trial{lines: map[int]bool{}, conclusive: true}
	if !step.rule.runsIn(p.Handoff.Dialect) {
		return result
	}
	copied, gaps := *p, len(c.gaps)
	copied.found, c.trying = nil, true
	copied.run(step)
	result.conclusive = len(c.gaps) == gaps
	c.trying, c.gaps = false, c.gaps[:gaps]
	for _, f := range copied.found {
		result.conclusive = result.conclusive && f.code != RuleError
		result.lines[suppress.WholeFile] = true
		result.lines[c.placeOf(&f).line] = true
	}
	return result
}
