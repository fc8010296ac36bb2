package config

import (
	"fmt"
	"slices"

	"github.com/handofflint/handofflint/engine/prose"
)

// Asked is a rule that a flag or a lock asked for, and what became of it in a run.
type Asked struct {
	Rule *Rule
	// Name is what it was asked for by, and Needs what it cannot run without.
	Name, Needs string
	// Served says that a file in one of its dialects was checked.
	Served, Ran bool
}

// IdleRemarks says why rules never ran. Those of one name that lack the same thing share a remark.
func IdleRemarks(asked []Asked) (remarks []string) {
	type cause struct{ name, need string }
	var causes []cause
	idle := map[cause][]string{}
	for _, one := range asked {
		why := cause{one.Name, one.unmetNeed(asked)}
		if why.need == "" {
			continue
		}
		if idle[why] == nil {
			causes = append(causes, why)
		}
		idle[why] = append(idle[why], one.Rule.Code)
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
func (a Asked) unmetNeed(all []Asked) string {
	// Most groups hold rules for other dialects, which nobody misses while the rest run.
	groupRan := slices.ContainsFunc(all, func(other Asked) bool { return other.Name == a.Name && other.Ran })
	switch {
	case a.Ran, !a.Served && groupRan:
		return ""
	case a.Served:
		return a.Needs
	}
	var names []string
	for _, dialect := range a.Rule.Dialects {
		names = append(names, string(dialect))
	}
	return fmt.Sprintf("a file in the dialect %s (see --dialect)", prose.List(names, "or"))
}
