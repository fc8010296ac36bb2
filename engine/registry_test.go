package engine_test

import (
	"math"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
)

func TestBadRulesAreRefused(t *testing.T) {
	for want, rule := range map[string]engine.Rule{
		`unknown dialect "freefrom"`: {Dialects: []handoff.Dialect{"freefrom"}},
		`unknown dialect "tasks"`:    {Except: []engine.Exception{{Dialect: "tasks"}}},
		"severity that no finding":   {Severity: engine.Never},
		"no finding can have":        {Except: []engine.Exception{{Dialect: handoff.DialectTask, Severity: -1}}},
		"no run offers":              {Needs: "--network"},
		"security severity":          {SecuritySeverity: math.NaN()},
		"option that is nil":         {Options: []engine.AnyOption{nil}},
		`tag "Two words"`:            {Tags: []string{"safety", "Two words"}},
		`URL "javascript:alert(1)"`:  {URL: "javascript:alert(1)"},
	} {
		rule.Code, rule.Check = "acme_rule", func(*engine.Pass) {}
		_, err := engine.NewLinter([]*engine.Rule{&rule}, engine.Options{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "acme_rule") {
			t.Errorf("got %v, want an error with %s", err, want)
		}
	}
}
