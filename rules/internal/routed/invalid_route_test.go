package routed

import (
	"slices"
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/ruletest"
)

func TestInvalidRoute(t *testing.T) {
	bounce := front("producer: validator", "next_agent: backend", "status: verified_fail", "provenance: dispatcher")
	ruletest.Run(t, invalidRoute,
		c{Text: front("producer: Backend", "next_agent: «FRONTEND»"), Says: []string{"backend may not route to frontend; legal routes: planner, auditor, user"}},
		c{Text: front("producer: backend", "next_agent: planner", "status: «verified_pass»"), Says: []string{"legal routes without the status: planner, auditor, user"}},
		c{Text: front("producer: finalizer", "next_agent: planner", "close_type: «epic»")},
		c{Text: front("producer: backend", "next_agent: reviewer")},
		c{Text: front("producer: backend", "next_agent: auditor", "status: Ready")},
		c{Text: marked(bounce, "verified_fail")},
		c{Text: bounce, Given: options("invalid_route.provenance=dispatcher", "invalid_route.producer=backend")},
		c{Text: marked(approving+body, "auditor"), Given: options("invalid_route.producer=backend"), Says: []string{"but backend ran"}},
		c{Text: approving + body, Given: options("invalid_route.producer=Auditor")},
	)
}

func TestUnknownRealProducerIsNoPass(t *testing.T) {
	found := ruletest.Findings(t, Rules(), invalidRoute, c{Text: assignment, Given: options("invalid_route.producer=planer")})
	if len(found) != 1 || found[0].Code != engine.RuleError {
		t.Errorf("got %v, want one rule_error", found)
	}
}

const (
	everyRole = "planner tpm backend frontend auditor validator finalizer user"
	stuck     = " blocked_missing_context blocked_implementation_failure escalate_to_user"
)

// isLegal is the protocol as its tables word it. It shares nothing with handoff.Protocol.
func isLegal(producer, status, next, closes string, byDispatcher bool) bool {
	in := func(word, list string) bool { return word == "" || slices.Contains(strings.Fields(list), word) }
	anyButFinalizer := strings.Replace(everyRole, "finalizer", "", 1)
	var routes, statuses, mayClose string
	switch producer {
	case "planner", "user":
		routes, statuses, mayClose = anyButFinalizer, "ready_for_review"+stuck, "story epic"
	case "tpm":
		routes, statuses, mayClose = "planner backend frontend auditor user", stuck, "story"
	case "backend", "frontend":
		routes, statuses, mayClose = "planner auditor user", "ready_for_review"+stuck, "story"
	case "auditor":
		routes, statuses, mayClose = everyRole, "verified_pass verified_fail"+stuck, "story epic"
	case "finalizer":
		routes, statuses = "planner tpm user", "verified_pass blocked_missing_context escalate_to_user"
	case "validator":
		if routes, statuses, mayClose = anyButFinalizer, stuck, "story"; byDispatcher {
			statuses += " verified_pass verified_fail"
		}
	}
	mustGoTo := map[string]string{
		"": everyRole, "ready_for_review": "auditor", "verified_pass": "planner tpm", "verified_fail": "backend frontend planner",
		"blocked_missing_context": "user", "escalate_to_user": "user", "blocked_implementation_failure": "planner",
	}[status]
	if status == "verified_pass" && closes == "epic" {
		mustGoTo = "finalizer"
	}
	return in(next, routes) && in(status, statuses) && in(closes, mayClose) && in(next, mustGoTo) && next != producer &&
		(closes != "epic" || in(next, "auditor finalizer")) &&
		(next != "finalizer" || closes == "epic" && producer == "auditor")
}

func TestEveryCombination(t *testing.T) {
	roles := strings.Fields(everyRole)
	statuses := append(strings.Fields("ready_for_review verified_pass verified_fail"+stuck), "")
	for _, writer := range []string{"agent", "dispatcher"} {
		linter, err := engine.NewLinter(Rules(), engine.Options{RuleOptions: []engine.OptionSetting{{Code: "invalid_route", Name: "provenance", Value: writer}}})
		if err != nil {
			t.Fatal(err)
		}
		walked, legal := 0, 0
		for _, producer := range roles {
			routes := func(status, closes string) []string {
				return slices.DeleteFunc(slices.Clone(roles), func(next string) bool { return !isLegal(producer, status, next, closes, writer == "dispatcher") })
			}
			for _, status := range statuses {
				for _, closes := range []string{"", "story", "epic"} {
					for _, next := range roles {
						text := front("producer: "+producer, "next_agent: "+next, "status: "+status, "close_type: "+closes, "scope_sha: 4f2a9c1") + evidence + packet
						refusals := errorsIn(t, linter, text)
						if walked++; slices.Contains(routes(status, closes), next) {
							if legal++; len(refusals) > 0 {
								t.Errorf("%s refuses\n%s", refusals[0].Message, text)
							}
						} else if len(refusals) != 1 || refusals[0].Code != "invalid_route" {
							t.Errorf("got %v, want one invalid_route, for\n%s", refusals, text)
						} else {
							checkNamedRoutes(t, refusals[0].Message, status, closes, routes)
						}
					}
				}
			}
		}
		if t.Logf("written by the %s: %d of %d are legal", writer, legal, walked); walked != 1344 {
			t.Errorf("walked %d combinations", walked)
		}
	}
}

func errorsIn(t *testing.T, linter *engine.Linter, text string) []engine.Finding {
	t.Helper()
	report, err := linter.CheckBytes("HANDOFF.md", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(report.Files[0].Findings, func(f engine.Finding) bool { return f.Severity != engine.Error })
}

// checkNamedRoutes wants exactly the legal routes; where there are none, those that are left once what the message names is removed.
func checkNamedRoutes(t *testing.T, message, status, closes string, routes func(status, closes string) []string) {
	t.Helper()
	_, advice, _ := strings.Cut(message, "; legal routes")
	condition, named, _ := strings.Cut(advice, ": ")
	if (condition == "") != (len(routes(status, closes)) > 0) {
		t.Errorf("%q: the legal routes are %v", message, routes(status, closes))
	}
	if strings.Contains(condition, "status") {
		status = ""
	}
	if strings.Contains(condition, "close_type") {
		closes = ""
	}
	if want := routes(status, closes); !slices.Equal(strings.Split(named, ", "), want) {
		t.Errorf("%q: want the routes %v", message, want)
	}
}
