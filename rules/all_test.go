package rules_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/rules"
)

func examplesOf(rule *engine.Rule) (bad, good ruletest.Case) {
	example := rule.Example
	bad = ruletest.Case{File: example.File, Text: example.Bad, Given: example.Given}
	if good = bad; example.GoodFile != "" {
		good.File = example.GoodFile
	}
	good.Text = example.Good
	return bad, good
}

func TestEveryCodeHasItsFileAndExplanation(t *testing.T) {
	for _, rule := range rules.All() {
		for _, suffix := range []string{".go", "_test.go"} {
			if files, _ := filepath.Glob("internal/*/" + rule.Code + suffix); len(files) != 1 {
				t.Errorf("%s%s is in %d places, want 1", rule.Code, suffix, len(files))
			}
		}
		if len(rule.Tags) == 0 {
			t.Errorf("%s has no tag", rule.Code)
		}
		// The examples of rule_error are scripts, and stand in its explanation.
		if rule.Summary == "" || rule.Why == "" || rule.Code != engine.RuleError && (rule.Example.Bad == "" || rule.Example.Good == "") {
			t.Errorf("%s lacks its summary, its explanation or an example", rule.Code)
		}
	}
}

func TestExamplesBehaveAsShownAmongAllRules(t *testing.T) {
	for _, rule := range rules.All() {
		if rule.Code == engine.RuleError {
			continue
		}
		t.Run(rule.Code, func(t *testing.T) {
			t.Parallel()
			bad, good := examplesOf(rule)
			if !slices.ContainsFunc(ruletest.Findings(t, rules.All(), rule, bad), func(f engine.Finding) bool { return f.Code == rule.Code }) {
				t.Error("the bad example is not reported")
			}
			for _, finding := range ruletest.Findings(t, rules.All(), rule, good) {
				if finding.Severity > engine.Note || finding.Code == rule.Code {
					t.Errorf("the good example gets %s: %s", finding.Code, finding.Message)
				}
			}
		})
	}
}

// TestRulesAreIndependent runs each rule alone on every rule's bad example.
func TestRulesAreIndependent(t *testing.T) {
	var codes []string
	for _, rule := range rules.All() {
		codes = append(codes, rule.Code)
	}
	for _, source := range rules.All() {
		t.Run(source.Code, func(t *testing.T) {
			t.Parallel()
			bad, _ := examplesOf(source)
			path, options := ruletest.Prepare(t, source, bad)
			options.Rules = nil
			check := func(only ...string) []engine.Finding {
				options.Only = only
				linter, err := engine.NewLinter(rules.All(), options)
				if err != nil {
					t.Fatal(err)
				}
				report, err := linter.Check(path)
				if err != nil {
					t.Fatal(err)
				}
				return slices.Collect(report.Findings())
			}
			together := check(codes...)
			for _, group := range groupsToRun(options.Verify, together) {
				other := func(f engine.Finding) bool { return !slices.Contains(group, f.Code) }
				alone, among := slices.DeleteFunc(check(group...), other), slices.DeleteFunc(slices.Clone(together), other)
				if diff := cmp.Diff(among, alone); len(alone)+len(among) > 0 && diff != "" {
					t.Errorf("%s (-among the rest +alone):\n%s", group, diff)
				}
			}
		})
	}
}

// groupsToRun puts each rule in a group of its own. But a run that verifies starts git several times,
// so there the rules that need nothing and found nothing share one.
func groupsToRun(verifies bool, found []engine.Finding) (groups [][]string) {
	var bystanders []string
	for _, rule := range rules.All() {
		isSilent := !slices.ContainsFunc(found, func(f engine.Finding) bool { return f.Code == rule.Code })
		if verifies && rule.Needs == "" && isSilent {
			bystanders = append(bystanders, rule.Code)
		} else {
			groups = append(groups, []string{rule.Code})
		}
	}
	if len(bystanders) > 0 {
		groups = append(groups, bystanders)
	}
	return groups
}
