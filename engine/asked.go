package engine

import (
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/handofflint/handofflint/engine/prose"
)

// askedRules notes, for each code that the options turn on, whether its rule has run on any file.
type askedRules map[string]*atomic.Bool

func rulesAskedFor(options *Options) askedRules {
	asked := askedRules{}
	for _, code := range options.Only {
		asked[code] = &atomic.Bool{}
	}
	for _, setting := range options.Rules {
		asked[setting.Code] = &atomic.Bool{}
		if setting.Severity == Off {
			delete(asked, setting.Code)
		}
	}
	return asked
}

func (a askedRules) noteRun(code string) {
	if ran := a[code]; ran != nil {
		ran.Store(true)
	}
}

// remarks says why a rule that was asked for by name never ran, so that its silence is not taken for a pass.
func (a askedRules) remarks(rules registry, files []FileResult) (remarks []string) {
	readable := slices.DeleteFunc(slices.Clone(files), func(file FileResult) bool { return file.Found == nil })
	for _, code := range slices.Sorted(maps.Keys(a)) {
		rule := rules.find(code)
		if a[code].Load() || rule.Check == nil || len(readable) == 0 {
			continue
		}
		served := slices.ContainsFunc(readable, func(file FileResult) bool { return rule.serves(file.Dialect) })
		if served && rule.Needs != "" {
			remarks = append(remarks, fmt.Sprintf("%s did not run: it needs %s", code, rule.Needs))
		} else if !served {
			var names []string
			for _, dialect := range rule.Dialects {
				names = append(names, string(dialect))
			}
			remarks = append(remarks, fmt.Sprintf("%s did not run: it needs a file in the dialect %s (see --dialect)", code, prose.List(names, "or")))
		}
	}
	return remarks
}
