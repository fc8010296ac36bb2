package fix_test

import (
	"context"
	"fmt"
	"log"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/fix"
	"github.com/handofflint/handofflint/rules"
)

func ExampleFile() {
	linter, err := engine.NewLinter(rules.All(), engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	linter.Workspace().SetText("handoff.yaml", []byte("next: fix: the retry loop\n"))
	change, err := fix.File(context.Background(), linter, "handoff.yaml")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(change.Made, string(change.After))
	// Output: 1 next: "fix: the retry loop"
}
