package content

import (
	"slices"
	"strings"

	"github.com/handofflint/handofflint/engine"
	"github.com/handofflint/handofflint/engine/prose"
	"github.com/handofflint/handofflint/engine/tag"
	"github.com/handofflint/handofflint/engine/tree"
	"github.com/handofflint/handofflint/rules/internal/sample"
	"github.com/handofflint/handofflint/rules/internal/shared"
)

var unsupportedClaim = &engine.Rule{
	Code:       "unsupported_claim",
	Summary:    "A claim that tests pass comes with a command, a count or a commit",
	Tags:       []string{tag.Content},
	Severity:   engine.Warning,
	StrictOnly: true,
	Why: `"Tests pass" cannot be checked or repeated: which tests, and on what? "Not run, because there is no
database here" is honest, and passes.`,
	Example: engine.Example{
		Bad:  sample.State + "All tests pass.\n\n" + sample.Next,
		Good: sample.State + "All 48 tests pass with make test.\n\n" + sample.Next,
	},
	Check: func(pass *engine.Pass) {
		h := pass.Handoff
		wishes := map[*tree.Node]bool{} // these say what should be, not what is
		for _, step := range h.NextSteps {
			wishes[step.Node] = true
		}
		for _, criterion := range h.Criteria {
			wishes[criterion.Node] = true
		}
		wishes[h.Objective.Node] = !shared.ObjectiveIsTitle(h)
		var visit func(parent *tree.Node)
		visit = func(parent *tree.Node) {
			for i, node := range parent.Children {
				if wishes[node] || node.Kind == tree.Code || node.Kind == tree.Comment || node.Box == tree.Unchecked {
					continue
				}
				neighbours := parent.Children[max(0, i-1):min(len(parent.Children), i+2)]
				backs := func(near *tree.Node) bool { return supports(near, node) }
				if claimsSuccess(node) && !slices.ContainsFunc(neighbours, backs) {
					pass.Report(node, "nothing backs this claim; add the command, the count or the commit, or say that it was not run, and why")
				}
				visit(node)
			}
		}
		visit(pass.File.Root)
	},
}

var (
	checks = prose.Named("claim.check")
	passes = prose.Named("claim.success")
	doubts = prose.Named("claim.doubt")
	tools  = prose.NewPhrases(`go test|npm|pnpm|yarn|pytest|cargo|make|mvn|gradle|dotnet|` +
		`jest|vitest|rspec|tox|bun|ctest|phpunit|mix test|swift test`)
)

func claimsSuccess(node *tree.Node) bool {
	text := node.Statement()
	if node.Kind < tree.Document {
		text = node.Key + ": " + text
	}
	subject, ok := checks.Find(text)
	return ok && passes.In(text[subject.End:min(len(text), subject.End+32)]) && !doubts.In(text)
}

// supports reports whether a claim, or its neighbour, gives a way to check it.
func supports(near, claim *tree.Node) bool {
	text := near.Raw()
	text = strings.TrimLeft(text[:min(len(text), 2000)], "0123456789. ")
	if near == claim {
		return strings.ContainsAny(text, "`0123456789") || tools.In(text)
	}
	return near.Kind == tree.Code || near.Kind != tree.Section && tools.In(text)
}
