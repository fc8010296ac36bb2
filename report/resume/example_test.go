package resume_test

import (
	"context"
	"fmt"
	"log"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/report/resume"
	"github.com/handofflint/handofflint/rules"
)

func ExamplePick() {
	workspace, err := engine.NewWorkspace(".")
	if err != nil {
		log.Fatal(err)
	}
	workspace.SetText("HANDOFF.md", []byte("Goal: Move the exports to the queue\n\nNext step: Replay Monday's export\n"))

	result, err := resume.Pick(context.Background(), rules.All(), engine.Options{Workspace: workspace}, nil, "HANDOFF.md")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Classification, result.Handoffs[0].Replay.NextAction)
	// Output: CLEAN Replay Monday's export
}
