package engine_test

import (
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/rules"
)

func ExampleLinter_Check() {
	linter, err := engine.NewLinter(rules.All(), engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	report, err := linter.Check("../examples/invalid-complete.json")
	if err != nil {
		log.Fatal(err)
	}
	for finding := range report.Findings() {
		fmt.Println(finding.Start.Line, finding.Severity, finding.Code, finding.Location)
	}
	// Output: 15 error status_conflict blockers
}

func ExampleLinter_CheckBytes() {
	asOf := time.Date(2026, 3, 20, 9, 0, 0, 0, time.UTC)
	linter, err := engine.NewLinter(rules.All(), engine.Options{AsOf: &asOf, MaxAgeHours: new(48.0)})
	if err != nil {
		log.Fatal(err)
	}
	report, err := linter.CheckBytes("HANDOFF.md", []byte("Updated: 2026-03-10\n\nNext: replay Monday's export\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.OK, report.Freshness)
	// Output: false stale
}

func ExampleLinter_Load() {
	linter, err := engine.NewLinter(nil, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	document, err := linter.Load("../examples/blocked.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(document.Dialect, document.Handoff.Status, document.Handoff.Blockers[0].Owner.Text)
	// Output: handoff-v1 blocked Platform team
}

func ExampleRule() {
	ownerHandle := &engine.Rule{
		Code:    "acme_owner_handle",
		Summary: "The owner is an @handle",
		Check: func(pass *engine.Pass) {
			if owner := pass.Handoff.Owner; owner.Stated() && !strings.HasPrefix(owner.Text, "@") {
				pass.Report(owner.Node, "write the owner as an @handle")
			}
		},
	}
	linter, err := engine.NewLinter([]*engine.Rule{ownerHandle}, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	report, err := linter.CheckBytes("HANDOFF.md", []byte("# Exports\n\n**Owner:** Billing team\n"))
	if err != nil {
		log.Fatal(err)
	}
	for finding := range report.Findings() {
		fmt.Printf("%s:%d: %s\n", finding.File, finding.Start.Line, finding.Message)
	}
	// Output: HANDOFF.md:3: write the owner as an @handle
}
