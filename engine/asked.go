package engine

import (
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/handofflint/handofflint/engine/prose"
)

// askedRules holds the rules that the options turn on, by their codes.
type askedRules map[string]*askedRule

type askedRule struct {
	rule *Rule
	// name is what the rule was asked for by.
	name ruleName
	ran  atomic.Bool
}

func rulesAskedFor(options *Options, rules registry) askedRules {
	var settings []RuleSetting
	for _, name := range options.Only {
		settings = append(settings, RuleSetting{Code: name})
	}
	asked := askedRules{}
	for _, setting := range append(settings, options.Rules...) {
		name := ruleName(setting.Code)
		for _, rule := range rules {
			if !name.takes(rule) || rule.Check == nil {
				continue
			}
			asked[rule.Code] = &askedRule{rule: rule, name: name}
			if setting.Severity == Off {
				delete(asked, rule.Code)
			}
		}
	}
	return asked
}

// addLocked adds the locked rules that need a time, which only the caller can give.
func (a askedRules) addLocked(p *profile) {
	for code := range p.locks {
		rule := p.rules.find(code)
		if a[code] == nil && rule != nil && (rule.Needs == NeedsAsOf || rule.Needs == NeedsMaxAge) {
			a[code] = &askedRule{rule: rule, name: ruleName(code)}
		}
	}
}

func (a askedRules) noteRun(code string) {
	if asked := a[code]; asked != nil {
		asked.ran.Store(true)
	}
}

// remarks says why a rule that was asked for never ran, so that its silence is not taken for a pass.
func (a askedRules) remarks(files []FileResult) (remarks []string) {
	if len(a) == 0 {
		return nil
	}
	readable := slices.DeleteFunc(slices.Clone(files), func(file FileResult) bool { return file.Found == nil })
	if len(readable) == 0 {
		return nil
	}
	type cause struct {
		name ruleName
		need string
	}
	var causes []cause
	idle := map[cause][]string{}
	for _, code := range slices.Sorted(maps.Keys(a)) {
		why := cause{a[code].name, a.unmetNeed(a[code], readable)}
		if why.need == "" {
			continue
		}
		if idle[why] == nil {
			causes = append(causes, why)
		}
		idle[why] = append(idle[why], code)
	}
	for _, why := range causes {
		remark := fmt.Sprintf("%s did not run: it needs %s", idle[why][0], why.need)
		if len(idle[why]) > 1 {
			remark = fmt.Sprintf("%d rules of %s did not run: they need %s", len(idle[why]), why.name, why.need)
		}
		remarks = append(remarks, remark)
	}
	return remarks
}

// unmetNeed returns what kept a rule from running, or nothing if that is not worth a remark.
func (a askedRules) unmetNeed(asked *askedRule, files []FileResult) string {
	if asked.ran.Load() {
		return ""
	}
	if slices.ContainsFunc(files, func(file FileResult) bool { return asked.rule.serves(file.Dialect) }) {
		return string(asked.rule.Needs)
	}
	// Most groups hold rules for other dialects, which nobody misses while the rest run.
	for _, other := range a {
		if other.name == asked.name && other.ran.Load() {
			return ""
		}
	}
	var names []string
	for _, dialect := range asked.rule.Dialects {
		names = append(names, string(dialect))
	}
	return fmt.Sprintf("a file in the dialect %s (see --dialect)", prose.List(names, "or"))
}
