package engine_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/handofflint/handofflint/engine"
)

// askTwice runs two rules that each report a fact, and returns the messages.
func askTwice(t *testing.T, fact *engine.Fact[string]) (messages []string) {
	t.Helper()
	ask := func(pass *engine.Pass) { pass.Report(nil, "%s", fact.Of(pass)) }
	linter, err := engine.NewLinter([]*engine.Rule{{Code: "a", Check: ask}, {Code: "b", Check: ask}}, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := linter.CheckBytes("HANDOFF.md", []byte("Count the till"))
	if err != nil {
		t.Fatal(err)
	}
	for finding := range report.Findings() {
		messages = append(messages, finding.Message)
	}
	return messages
}

func TestAFactIsComputedOnce(t *testing.T) {
	computed := 0
	words := &engine.Fact[[]string]{Compute: func(pass *engine.Pass) ([]string, error) {
		computed++
		return strings.Fields(pass.File.Text), nil
	}}
	first := &engine.Fact[string]{Compute: func(pass *engine.Pass) (string, error) { return words.Of(pass)[0], nil }}
	if got := askTwice(t, first); !slices.Equal(got, []string{"Count", "Count"}) || computed != 1 {
		t.Errorf("got %v, computed %d times", got, computed)
	}
}

func TestAFailedFactFailsEachRuleThatAsks(t *testing.T) {
	failing := &engine.Fact[string]{Compute: func(*engine.Pass) (string, error) { return "half", errors.New("no till") }}
	circular := &engine.Fact[string]{Name: "circle"}
	circular.Compute = func(pass *engine.Pass) (string, error) { return circular.Of(pass), nil }
	for fact, cause := range map[*engine.Fact[string]]string{
		failing:  "no till",
		circular: `the fact "circle" depends on itself`,
		{Compute: func(pass *engine.Pass) (string, error) { return failing.Of(pass), nil }}: "no till",
		{Name: "sum", Compute: func(*engine.Pass) (string, error) { panic("no coins") }}:    `the fact "sum" panicked: no coins`,
	} {
		want := []string{"the rule a failed: " + cause, "the rule b failed: " + cause}
		if diff := cmp.Diff(want, askTwice(t, fact)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAFactAndItsAskerEachHaveTheirValuePerFolder(t *testing.T) {
	perFolder := func(pass *engine.Pass, value string) string {
		folder, _ := pass.Folder()
		return engine.PerFolder(pass, folder, func(*engine.Folder) string { return value })
	}
	inner := &engine.Fact[string]{Compute: func(pass *engine.Pass) (string, error) { return perFolder(pass, "inner"), nil }}
	outer := &engine.Fact[string]{Compute: func(pass *engine.Pass) (string, error) { return inner.Of(pass) + " " + perFolder(pass, "outer"), nil }}
	if got := askTwice(t, outer); !slices.Equal(got, []string{"inner outer", "inner outer"}) {
		t.Errorf("got %v", got)
	}
}
