package content

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/handoff"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/rules/internal/sample"
)

var lostContext = &engine.Rule{
	Code:     "lost_context",
	Summary:  "A step needs nothing that only its writer has",
	Tags:     []string{tag.NextStep},
	Severity: engine.Warning,
	Why: `The receiver has the handoff and the repository. It does not have the writer's conversation or to-do list, and a
temporary file may be gone. A step is fine if it spells the thing out, says where it is written down, or makes the file itself.`,
	Example: engine.Example{
		Bad:  sample.State + "## Next steps\n\n1. Apply the retry policy that we discussed.\n",
		Good: sample.State + "## Next steps\n\n1. Apply the retry policy: three tries, a minute apart.\n",
	},
	Check: func(pass *engine.Pass) {
		if pass.Handoff.Closed() {
			return
		}
		for _, step := range pass.Handoff.NextSteps {
			match, ok := findLostSource(step)
			if !ok {
				continue
			}
			source := "conversation"
			if match.List == writersList {
				source = "to-do list"
			}
			pass.Report(step.Node, "%s points at the writer's %s, which the receiver does not have; write out what is meant",
				prose.Quote(step.Text[match.Start:match.End]), source)
		}
		for _, need := range neededTemporaries(pass.Handoff) {
			pass.Report(need.Node, "this step needs %s, a temporary file that the receiver may not have; commit it, or copy in what matters",
				prose.Quote(need.Text))
		}
	},
}

const (
	writersTalk = iota
	writersList
)

var (
	lostSources = prose.Named([]string{writersTalk: "lost.talk", writersList: "lost.list"}...)
	asides      = prose.Named("lost.aside")
	givenHere   = prose.Named("lost.given")
)

// findLostSource returns the words with which a step leans on the writer's session.
func findLostSource(step handoff.Value) (prose.Match, bool) {
	match, ok := lostSources.Find(step.Text)
	if !ok || len(step.Node.Children) > 0 || prose.InCode(step.Text, match.Start) {
		return match, false
	}
	before, after := step.Text[:match.Start], step.Text[match.End:]
	words := prose.Words(before)
	// "As we discussed" and "as discussed in our chat" add nothing that the step needs.
	const reach = 3
	isAside := slices.ContainsFunc(words[max(0, len(words)-reach):], func(word string) bool { return slices.Contains(asides.Entries(), word) })
	quoted := strings.Count(before, `"`)%2 == 1
	spelledOut := strings.ContainsAny(after, ":：(（—`/#") || strings.Contains(after, ".md") || givenHere.In(after)
	return match, !isAside && !quoted && !spelledOut
}
