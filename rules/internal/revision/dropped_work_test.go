package revision

import (
	"strings"
	"testing"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/dialect"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/ruletest"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

type c = ruletest.Case

func after(previous string) engine.Given { return engine.Given{Previous: previous} }

func swap(text, old, replacement string) string {
	if !strings.Contains(text, old) {
		panic("the test's text has no " + old)
	}
	return strings.Replace(text, old, replacement, 1)
}

const (
	goalLine = "Goal: Send every invoice through the queue\n\n"
	first    = "- Replay Monday's export on staging\n"
	second   = "- Raise the consumer's timeout\n"
	third    = "- Retire the nightly cron job\n"
	head     = sample.Title + goalLine + "## Current state\n\nThe worker is written.\n\n"
	plan     = head + "## Next steps\n\n" + first + second + third
)

// atSteps marks a finding on the list of steps.
func atSteps(text string) string { return swap(text, "## Next steps", "¶## Next steps") }

func TestDroppedCriteriaAndBlockers(t *testing.T) {
	criteria := func(lines string) string { return sample.Title + "## Done criteria\n\n" + lines + "\n" + sample.Next }
	open := after(criteria("- [ ] Unit tests pass\n- [ ] Load tests pass\n- [x] The schema is migrated\n"))
	unmet := sample.Valid + "  - {description: Finance signs the totals off, met: false, evidence: []}\n"
	blocked := swap(sample.Valid, sample.NoBlockers, "blockers:\n  - {description: The vendor key has expired, owner: Security}\n")
	const turn = "---\nproducer: planner\nnext_agent: backend\nreason: The turn is over\n---\n\nThe exports were read.\n\n"
	ruletest.Run(t, droppedWork,
		c{Text: "¶" + criteria("- [x] Unit tests pass\n"), Given: open, Says: []string{`"Load tests pass"`}},
		c{Text: criteria("- [ ] Load tests pass\n- [x] Unit tests pass\n"), Given: open},
		c{Text: criteria("- [x] Unit tests pass\n\nThe load test moves to the next release.\n"), Given: open},
		c{File: sample.File, Text: "¶" + sample.Valid, Given: after(unmet)},
		c{File: sample.File, Text: swap(unmet, "met: false", "met: true"), Given: after(unmet)},
		c{File: sample.File, Text: swap(sample.Valid, "blockers:", "¶blockers:"), Given: after(blocked), Says: []string{"vendor key"}},
		c{File: sample.File, Text: swap(sample.Valid, "Replay Monday's export", "Try the renewed vendor key"), Given: after(blocked)},
		c{File: sample.File, Text: swap(sample.Valid, "Replay Monday's export on staging", "Retire the cron job"), Given: after(sample.Valid)},
		c{Text: "¶" + turn, Given: after(turn + openBlocker)},
		c{Text: turn, Given: after(turn + sample.Next)},
	)
}

func TestDroppedSteps(t *testing.T) {
	longAccount := "\n## Notes\n\n" + strings.Repeat("- Another batch went out.\n", 12)
	const japanese = "# 引き継ぎ\n\n## 次の作業\n\n- 請求書の再送を確認する\n- 夜間バッチを停止する\n"
	ruletest.Run(t, droppedWork,
		c{Text: atSteps(swap(plan, second, "")), Given: after(plan), Says: []string{`step "Raise the consumer's timeout" is gone`}},
		c{Text: atSteps(swap(plan, second+third, "")), Given: after(plan), Says: []string{"timeout", "cron job", "are gone"}},
		c{Text: atSteps(swap(plan, first, "")), Given: after(plan)},
		c{Text: swap(swap(japanese, "- 夜間バッチを停止する\n", ""), "## ", "¶## "), Given: after(japanese)},

		c{Text: swap(plan, "- Raise", "- [x] Raise"), Given: after(plan)},
		c{Text: swap(plan, second, "") + "\n## Completed\n\n- Raised the consumer's timeout\n", Given: after(plan)},
		c{Text: swap(plan, second, "") + "\n## Notes\n\nConsumers time out after a minute; that timeout is enough.\n", Given: after(plan)},
		c{Text: swap(plan, first, "") + "\n## Completed\n\n- The trial run matched the ledger\n", Given: after(plan)},
		c{Text: "- Mail follow-up: resend the bounces\n\nThe worker runs.\n", Given: after("- Mail follow-up: resend the bounces\n")},
		c{Text: swap(plan, second+third, "") + longAccount, Given: after(plan)},
		c{Text: atSteps(swap(plan, second, "")) + longAccount, Given: after(plan)},
		c{Text: sample.Title + "Status: complete\n", Given: after(plan)},
	)
}

func TestDroppedGoal(t *testing.T) {
	ruletest.Run(t, droppedWork,
		c{Text: "¶" + swap(plan, goalLine, ""), Given: after(plan), Says: []string{`goal "Send every invoice`}},
		c{Text: swap(plan, goalLine, "Goal: Have the queue carry all invoices\n\n"), Given: after(plan)},
	)
}

func TestDroppedConstraint(t *testing.T) {
	// In this dialect, every list item is a constraint.
	limits := &dialect.Dialect{
		Name:      "limits",
		Recognize: func(dialect.Source) bool { return true },
		Map: func(source dialect.Source) *handoff.Handoff {
			model := &handoff.Handoff{}
			for node := range source.File.Root.All() {
				if node.Kind == tree.Item {
					model.Constraints = append(model.Constraints, handoff.Value{Text: node.Statement(), Node: node})
				}
			}
			return model
		},
	}
	const ledger, budget = "- Never write to the ledger directly\n", "- Stay within the storage budget\n"
	given := engine.Given{Previous: sample.Title + ledger + budget, Dialects: []*dialect.Dialect{limits}}
	ruletest.Run(t, droppedWork,
		c{Text: "¶" + sample.Title + budget, Given: given, Says: []string{`constraint "Never write`}},
		c{Text: sample.Title + budget + "\nFinance has allowed direct writes to the ledger.\n", Given: given},
	)
}

func TestDroppedWorkInARepository(t *testing.T) {
	// The handoff is committed as plan, then come the given commands, and then it is committed as it stands.
	history := func(between ...string) engine.Given {
		commands := []string{"add -A", "commit -m start", "mv HANDOFF.md new.txt", "mv old.txt HANDOFF.md", "commit -m plan"}
		commands = append(commands, between...)
		return engine.Given{
			Files: []engine.File{{Name: "old.txt", Text: plan}, {Name: "a.go", Text: "package a\n"}},
			Git:   append(commands, "checkout :/start -- HANDOFF.md", "commit -m update"),
		}
	}
	const nextTask = "# Handoff: refunds\n\nGoal: Let support refund a card payment\n\n## Next steps\n\n- Draw the refund form\n"
	ruletest.Run(t, droppedWork,
		c{Text: atSteps(swap(plan, second, "")), Given: history()},
		c{Text: atSteps(swap(plan, second, "")), Given: history("mv a.go b.go", "commit -m rename")},
		c{Text: swap(plan, second, ""), Given: history("mv a.go b.go", "commit -m longer-consumer-timeouts")},
		c{Text: swap(plan, second, ""), Given: history("mv a.go consumer_timeout.go", "commit -m wip")},
		c{Text: swap(plan, first, ""), Given: history("mv a.go b.go", "commit -m wip")},
		c{Text: nextTask, Given: history()},
	)
}
